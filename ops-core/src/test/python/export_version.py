"""Writes a small archive with whichever PyTorch runs this, and names it after that version.

    python export_version.py ops-core/src/test/resources/dev/opsmith/program
"""

import sys
from pathlib import Path

import torch

layer = torch.nn.Linear(3, 1)
torch.nn.init.constant_(layer.weight, 2)
torch.nn.init.constant_(layer.bias, 0.5)
program = torch.export.export(layer, (torch.ones(1, 3),))
for node in program.graph.nodes:
    # It holds the paths of the machine that exported the model.
    node.meta.pop("stack_trace", None)
version = ".".join(torch.__version__.split(".")[:2])
torch.export.save(program, Path(sys.argv[1]) / f"pytorch-{version}.pt2")
