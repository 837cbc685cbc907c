"""Exports well-known architectures, small and with random weights, for ExportedModelsTest.

    python export_zoo.py FOLDER [REGEX]

Each gets a folder with model.pt2, model-core.pt2 (after run_decompositions), input.npy, and
PyTorch's expected.npy. Where the architecture allows it, the input has another shape than the one
that it was exported with. It needs transformers, torchvision and timm.
"""

import re
import sys
import warnings
from pathlib import Path

import numpy
import timm
import torch
import torchvision
import transformers
from torch.export import Dim

TEXT = dict(vocab_size=96, hidden_size=32, num_hidden_layers=2, num_attention_heads=4, intermediate_size=48,
            max_position_embeddings=64, pad_token_id=1, bos_token_id=2, eos_token_id=3)
SHARED_HEADS = TEXT | dict(num_key_value_heads=2, head_dim=8)
EXPERTS = SHARED_HEADS | dict(num_local_experts=4, num_experts=4, num_experts_per_tok=2, moe_intermediate_size=16, experts_implementation="batched_mm")
PATCHES = dict(hidden_size=32, num_hidden_layers=2, num_attention_heads=4, intermediate_size=48, image_size=32, patch_size=8)
SEQUENCES = dict(vocab_size=96, d_model=32, encoder_layers=1, decoder_layers=1, encoder_attention_heads=4, decoder_attention_heads=4,
                 encoder_ffn_dim=48, decoder_ffn_dim=48, max_position_embeddings=64, pad_token_id=1, decoder_start_token_id=2)
SOUND = dict(hidden_size=32, num_hidden_layers=1, num_attention_heads=4, intermediate_size=48, conv_dim=[16] * 7,
             num_conv_pos_embeddings=16, num_conv_pos_embedding_groups=2)

ENCODERS = {name: TEXT for name in "roberta xlm-roberta electra albert mpnet deberta deberta-v2 roformer ernie convbert megatron-bert clip_text_model esm".split()} | {
    "distilbert": dict(vocab_size=96, dim=32, n_layers=2, n_heads=4, hidden_dim=48),
    "mobilebert": TEXT | dict(embedding_size=16, intra_bottleneck_size=16),
    "squeezebert": TEXT | dict(embedding_size=32),
    "modernbert": TEXT | dict(local_attention=4, cls_token_id=2, sep_token_id=3),
    "xlnet": dict(vocab_size=96, d_model=32, n_layer=2, n_head=4, d_inner=48),
}
DECODERS = {name: SHARED_HEADS for name in "mistral qwen2 qwen3 gemma gemma2 gemma3_text phi3 olmo olmo2 stablelm starcoder2 cohere granite smollm3 glm nemotron".split()} | {
    name: TEXT for name in "gpt_neox phi falcon bloom persimmon gpt_bigcode biogpt openai-gpt xglm".split()} | {
    "opt": TEXT | dict(ffn_dim=48, word_embed_proj_dim=32),
    "gptj": TEXT | dict(rotary_dim=4),
    "codegen": TEXT | dict(rotary_dim=4),
    "gpt_neo": TEXT | dict(attention_types=[[["global", "local"], 1]], window_size=4),
    "mpt": dict(vocab_size=96, d_model=32, n_layers=2, n_heads=4, max_seq_len=64),
    "mixtral": EXPERTS,
    "qwen3_moe": EXPERTS,
    "mamba": dict(vocab_size=96, hidden_size=16, num_hidden_layers=1, state_size=4),
}
TRANSLATORS = {name: SEQUENCES for name in "bart marian pegasus m2m_100".split()} | {
    name: dict(vocab_size=96, d_model=32, d_kv=8, d_ff=48, num_layers=1, num_heads=4) for name in ("t5", "mt5")}
VIEWERS = {name: PATCHES for name in "vit deit beit dinov2 clip_vision_model siglip_vision_model".split()} | {
    "swin": dict(image_size=32, patch_size=2, embed_dim=8, depths=[2, 2], num_heads=[2, 2], window_size=4),
    "swinv2": dict(image_size=32, patch_size=2, embed_dim=8, depths=[2, 2], num_heads=[2, 2], window_size=4),
    "convnext": dict(hidden_sizes=[8, 16, 16, 16], depths=[1] * 4),
    "convnextv2": dict(hidden_sizes=[8, 16, 16, 16], depths=[1] * 4),
    "regnet": dict(embedding_size=8, hidden_sizes=[8, 16], depths=[1, 1], groups_width=8),
    "bit": dict(embedding_size=32, hidden_sizes=[128, 128], depths=[1, 1]),
    "mobilenet_v1": dict(depth_multiplier=0.25, image_size=32),
    "mobilenet_v2": dict(depth_multiplier=0.25, image_size=32),
    "mobilevit": dict(image_size=32, hidden_sizes=[16, 16, 16], neck_hidden_sizes=[8] * 6 + [16]),
    "efficientnet": dict(width_coefficient=0.25, depth_coefficient=0.3, hidden_dim=320, image_size=32),
    "segformer": dict(hidden_sizes=[8, 16, 20, 32], depths=[1] * 4),
    "poolformer": dict(hidden_sizes=[8, 16, 16, 16], depths=[1] * 4),
    "focalnet": dict(image_size=32, embed_dim=8, hidden_sizes=[8, 16, 32, 64], depths=[1] * 4),
}
TORCHVISION = "resnet18 squeezenet1_1 shufflenet_v2_x0_5 mobilenet_v3_small efficientnet_b0 densenet121 googlenet mnasnet0_5 regnet_y_400mf alexnet swin_t vit_b_32".split()
TIMM = "test_byobnet test_nfnet test_vit3 ghostnet_050 repvgg_a0 mixer_s32_224 edgenext_xx_small levit_128s res2net50_26w_4s resnest14d".split()


class FirstResult(torch.nn.Module):
    def __init__(self, model, call=lambda model, x: model(x)):
        super().__init__()
        self.model, self.call = model, call

    def forward(self, x):
        result = self.call(self.model, x)
        return result if isinstance(result, torch.Tensor) else result["out"] if "out" in result else result[0]


def hugging_face(kind, sizes, auto=transformers.AutoModel, **more):
    return auto.from_config(transformers.AutoConfig.for_model(kind, use_cache=False, **sizes), **more)


def tokens(batch):
    return torch.randint(4, 96, (batch, 4 * batch + 1))


def images(size):
    return lambda batch: torch.randn(batch, 3, size, size)


def masked(model, x):
    return model(x, attention_mask=(x % 5 != 0).long().index_fill(1, torch.tensor([0]), 1))


def architectures():
    """Each name, with a maker of the model and a maker of its input."""
    nn, causal = torch.nn, transformers.AutoModelForCausalLM
    for kind, sizes in ENCODERS.items():
        yield kind, lambda: FirstResult(hugging_face(kind, sizes)), tokens
    for kind, sizes in DECODERS.items():
        yield kind, lambda: FirstResult(hugging_face(kind, sizes, causal)), tokens
    for kind in ("bert", "gpt2", "llama"):
        for attention in ("eager", "sdpa"):
            yield f"{kind}-{attention}-masked", lambda: FirstResult(hugging_face(kind, TEXT, attn_implementation=attention), masked), tokens
    for kind, sizes in TRANSLATORS.items():
        yield kind, lambda: FirstResult(hugging_face(kind, sizes), lambda model, x: model(x, decoder_input_ids=x[:, :-1])), tokens
    for kind, sizes in VIEWERS.items():
        yield kind, lambda: FirstResult(hugging_face(kind, sizes)), images(32)
    for kind in ("wav2vec2", "hubert"):
        yield kind, lambda: FirstResult(hugging_face(kind, SOUND)), lambda batch: torch.randn(batch, 2000)
    yield "whisper", lambda: FirstResult(hugging_face("whisper", SEQUENCES | dict(num_mel_bins=8, max_source_positions=10)).encoder), lambda batch: torch.randn(batch, 8, 20)
    for name in TORCHVISION:
        yield name, lambda: getattr(torchvision.models, name)(num_classes=10), images(224 if "vit" in name else 64)
    yield "lraspp", lambda: FirstResult(torchvision.models.segmentation.lraspp_mobilenet_v3_large(weights_backbone=None)), images(32)
    for name in TIMM:
        yield name, lambda: timm.create_model(name, num_classes=10), images(160 if "test_vit" in name else 224)

    def sequences(batch):
        return torch.randn(batch, 5, 16)

    yield "transformer", lambda: FirstResult(nn.Transformer(16, 4, 1, 1, 24, batch_first=True), lambda model, x: model(x, x, tgt_mask=model.generate_square_subsequent_mask(5), tgt_is_causal=True)), sequences
    yield "attention", lambda: FirstResult(nn.MultiheadAttention(16, 4, batch_first=True), lambda model, x: model(x, x, x)), sequences
    for kind in (nn.LSTM, nn.GRU):
        yield kind.__name__.lower(), lambda: FirstResult(kind(16, 8, 2, batch_first=True, bidirectional=True)), sequences
    yield "generator", lambda: nn.Sequential(
        nn.ReflectionPad2d(1), nn.Conv2d(3, 8, 3), nn.InstanceNorm2d(8, affine=True), nn.PReLU(8), nn.Conv2d(8, 8, 3, padding="same"),
        nn.GroupNorm(2, 8), nn.Mish(), nn.ConvTranspose2d(8, 8, 4, 2, 1), nn.Softplus(), nn.PixelShuffle(2), nn.Upsample(scale_factor=2),
        nn.ReplicationPad2d(1), nn.Dropout2d(), nn.Upsample(size=20, mode="bicubic"), nn.AdaptiveMaxPool2d(7), nn.GLU(1)), images(8)
    yield "signal", lambda: nn.Sequential(
        nn.Conv1d(5, 8, 3, padding="same"), nn.BatchNorm1d(8), nn.SELU(), nn.MaxPool1d(2), nn.ConvTranspose1d(8, 8, 3, 2), nn.AvgPool1d(2),
        nn.Upsample(scale_factor=2, mode="linear"), nn.RMSNorm(16), nn.LogSigmoid(), nn.AdaptiveAvgPool1d(3)), sequences


def export(folder, model, make):
    model.eval()
    with torch.no_grad():
        # Fresh statistics and zero biases would hide mistakes.
        for name, tensor in [*model.named_parameters(), *model.named_buffers()]:
            if tensor.is_floating_point() and (name.endswith(("bias", "running_mean", "running_var")) or not tensor.any()):
                tensor.add_(0.1 * torch.rand_like(tensor))
    try:
        shapes = ({0: Dim.AUTO, 1: Dim.AUTO} if make is tokens else {0: Dim.AUTO},)
        program, x = torch.export.export(model, (make(2),), dynamic_shapes=shapes), make(3)
        program.module()(x)
    except Exception:
        program, x = torch.export.export(model, (make(2),)), make(2)
    folder.mkdir(parents=True, exist_ok=True)
    numpy.save(folder / "input.npy", x.numpy())
    numpy.save(folder / "expected.npy", model(x).detach().numpy())
    torch.export.save(program, folder / "model.pt2")
    torch.export.save(program.run_decompositions(), folder / "model-core.pt2")


def main():
    warnings.simplefilter("ignore")
    for name, model, make in architectures():
        if re.fullmatch(sys.argv[2] if len(sys.argv) > 2 else ".*", name):
            torch.manual_seed(1)
            try:
                export(Path(sys.argv[1], name), model(), make)
            except Exception as e:
                print(f"{name}: PyTorch cannot export it: {str(e)[:200]}", flush=True)


if __name__ == "__main__":
    main()
