"""Trains a tiny Llama on a few sentences, and exports it with its key-value cache. A token is one ASCII character.

    python export.py samples/generation/src/main/resources/dev/opsmith/samples/generation

It also records what PyTorch generates from each prompt, with greedy decoding.
"""

import sys
from pathlib import Path

import torch
import transformers
from transformers.integrations.executorch import TorchExportableModuleForDecoderOnlyLM

SENTENCES = [
    "A tensor is an array with a shape, and its strides say where each element lies.\n",
    "A kernel is a static method, and the processor writes its stub and its schema.\n",
    "A program is a list of operator calls, together with the weights that they use.\n",
    "A fork shares the weights of its program, but it has a cache of its own.\n",
]
PROMPTS = ["A tensor", "A kernel", "A program", "A fork"]
CACHE_LENGTH = 128


def tokens_of(text):
    return torch.tensor([list(text.encode("ascii"))])


folder = Path(sys.argv[1])
torch.manual_seed(0)
config = transformers.LlamaConfig(vocab_size=128, hidden_size=64, intermediate_size=128, num_hidden_layers=2, num_attention_heads=4,
                                  num_key_value_heads=2, tie_word_embeddings=True)
model = transformers.LlamaForCausalLM(config)
optimizer = torch.optim.AdamW(model.parameters(), lr=3e-3)
for _ in range(300):
    sum(model(tokens_of(each), labels=tokens_of(each)).loss for each in SENTENCES).backward()
    optimizer.step()
    optimizer.zero_grad()
model = model.to(torch.bfloat16).eval()

with open(folder / "greedy.txt", "w") as record:
    for prompt in PROMPTS:
        tokens = model.generate(tokens_of(prompt), do_sample=False, max_length=CACHE_LENGTH, eos_token_id=ord("\n"), pad_token_id=0)
        record.write(prompt + "|" + bytes(tokens[0, len(prompt):].tolist()).decode("ascii"))

model.generation_config = transformers.GenerationConfig(
    use_cache=True, cache_implementation="static", cache_config={"batch_size": 1, "max_cache_len": CACHE_LENGTH})
length = torch.export.Dim("length", max=CACHE_LENGTH - 1)
program = TorchExportableModuleForDecoderOnlyLM(model).export(
    input_ids=tokens_of("hello"), cache_position=torch.arange(5), strict=False,
    dynamic_shapes={"input_ids": {1: length}, "cache_position": {0: length}})
program.example_inputs = None
# The metadata holds the paths of the machine that exported the model.
for module in program.graph_module.modules():
    for node in module.graph.nodes if hasattr(module, "graph") else []:
        node.meta = {"val": node.meta["val"]} if "val" in node.meta else {}
torch.export.save(program, folder / "decoder.pt2")
