"""Writes the archives for the tests of state, of names and of quantization.

    python export_serving.py ops-core/src/test/resources/dev/opsmith/program
"""

import sys
from pathlib import Path

import torch
import torch.ao.quantization.fx._decomposed  # Declares quantized_decomposed.
from safetensors.torch import save_file
from torch import nn


class Notebook(nn.Module):
    """Has a small buffer and a large one, and can fail after it has written to either."""

    def __init__(self):
        super().__init__()
        self.register_buffer("calls", torch.full([1], 10.0))
        self.register_buffer("pages", torch.zeros(4, 600))

    def forward(self, Page, note, *, lookup):
        self.calls.add_(1)
        self.pages.index_copy_(0, Page, self.pages.index_select(0, Page) + note)
        return {"total": self.pages.index_select(0, lookup).mean(), "calls": self.calls.clone()}


class Words(nn.Module):
    """Has a tied embedding, a layer with a bias, a weight that is stored transposed and used twice, and a small matrix."""

    def __init__(self):
        super().__init__()
        self.table, self.layer, self.small = nn.Embedding(45, 70), nn.Linear(70, 50), nn.Linear(45, 3)
        self.turned, self.bias = nn.Parameter(torch.randn(50, 70) / 7), nn.Parameter(torch.randn(70))

    def forward(self, ids):
        hidden = self.layer(self.table(ids)).tanh().flatten(0, 1)
        hidden = torch.addmm(self.bias, hidden, self.turned) + self.turned[0]
        return self.small(nn.functional.linear(hidden, self.table.weight))


class Affine(nn.Module):
    def forward(self, x):
        ops = torch.ops.quantized_decomposed
        scale, zero = ops.choose_qparams.tensor(x, -128, 127, 1e-7, torch.int8)
        scales, zeros = torch.tensor([0.02, 0.05, 0.01]), torch.tensor([3, -4, 0])
        fixed = ops.quantize_per_tensor(x, 0.01, 120, 0, 255, torch.uint8)
        chosen = ops.quantize_per_tensor.tensor(x, scale, zero, -128, 127, torch.int8)
        by_row = ops.quantize_per_channel(x, scales, zeros, 0, -127, 127, torch.int8)
        return (scale, zero, fixed, chosen, by_row,
                ops.dequantize_per_tensor(fixed, 0.01, 120, 0, 255, torch.uint8),
                ops.dequantize_per_tensor.tensor(chosen, scale, zero, -128, 127, torch.int8),
                ops.dequantize_per_channel(by_row, scales, zeros, 0, -127, 127, torch.int8))


def export(name, model, args, kwargs=None, shapes=None, core=False):
    program = torch.export.export(model.eval(), args, kwargs, dynamic_shapes=shapes)
    for suffix, form in [("", program)] + ([("-core", program.run_decompositions())] if core else []):
        form.example_inputs = None
        # The metadata holds the paths of the machine that exported the model.
        for node in form.graph.nodes:
            node.meta = {"val": node.meta["val"]} if "val" in node.meta else {}
        torch.export.save(form, folder / f"{name}{suffix}.pt2")


folder = Path(sys.argv[1])
torch.manual_seed(0)
export("notebook", Notebook(), (torch.tensor([0]), torch.ones(1)), {"lookup": torch.tensor([1])})
export("words", Words(), (torch.randint(45, [2, 3]),), shapes=({1: torch.export.Dim("length")},), core=True)
x = torch.randn(3, 20)
export("affine", Affine(), (x,))
save_file({"x": x, **{f"out{i}": each for i, each in enumerate(Affine()(x))}}, folder / "affine.safetensors")
