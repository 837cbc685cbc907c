"""Exports a small transformer, and records PyTorch's losses while it fine-tunes it as the sample does.

    python export.py samples/finetuning/src/main/resources/dev/opsmith/samples/finetuning
"""

import sys
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import nn

DIGITS, LENGTH, WIDTH, STEPS, BATCH = 10, 12, 32, 50, 16


class Transformer(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(DIGITS, WIDTH)
        self.positions = nn.Parameter(torch.randn(LENGTH, WIDTH))
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(WIDTH, 4, 64, dropout=0.0, activation="gelu", batch_first=True, norm_first=True) for _ in range(2)
        )
        self.norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, DIGITS)

    def forward(self, digits):
        x = self.table(digits) + self.positions
        for layer in self.layers:
            x = layer(x)
        return self.head(self.norm(x))


folder = Path(sys.argv[1])
torch.manual_seed(0)
model = Transformer()
batches = torch.randint(DIGITS, [STEPS, BATCH, LENGTH])

program = torch.export.export(model, (batches[0].clone(),), dynamic_shapes=({0: torch.export.Dim.DYNAMIC},))
program.example_inputs = None
# The metadata holds the paths of the machine that exported the model.
for node in program.graph.nodes:
    node.meta = {"val": node.meta["val"]} if "val" in node.meta else {}
torch.export.save(program, folder / "transformer.pt2")

optimizer = torch.optim.AdamW(model.parameters(), lr=1e-2)
losses = []
for digits in batches:
    loss = nn.functional.cross_entropy(model(digits).flatten(0, 1), digits.sort().values.flatten())
    loss.backward()
    nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    optimizer.step()
    optimizer.zero_grad()
    losses.append(loss.item())
save_file({"batches": batches.to(torch.int32), "losses": torch.tensor(losses)}, folder / "run.safetensors")
