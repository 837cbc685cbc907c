"""Writes the archives that the tests of dev.opsmith.program read.

    python export_fixtures.py ops-core/src/test/resources/dev/opsmith/program
"""

import sys
from collections import namedtuple
from pathlib import Path

import numpy
import torch
import torchvision
from safetensors.torch import save_file
from torch import nn
from torch.export import Dim


class Tied(nn.Module):
    """Tied weights, a buffer, a constant, a subgraph, arithmetic on sizes, and several results."""

    def __init__(self):
        super().__init__()
        self.table, self.head = nn.Embedding(6, 4), nn.Linear(4, 6, bias=False)
        self.head.weight = self.table.weight
        self.register_buffer("shift", torch.arange(8.0)[2::2][:1], persistent=False)

    def forward(self, ids, pairs):
        with torch.no_grad():
            scale = pairs.abs().sum() + self.shift
        halves = pairs.view(pairs.size(0) // 2, 2) @ torch.tensor([1.0, -1.0])
        return self.head(self.table(ids) * halves[:, None]) / scale, ids.size(0) * 3 + 1, self.head.weight


class Picky(nn.Module):
    def forward(self, x, count):
        n = count.item()
        torch._check(n >= 1)
        torch._check(n <= x.size(0))
        return x[:n] * 2


class Guarded(nn.Module):
    def forward(self, batch, n):
        return batch.rows * n if batch.rows.size(0) % 2 == 0 and n > 4 else -batch.rows


class Counter(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("calls", torch.zeros(1))

    def forward(self, x):
        self.calls.add_(1)
        x.mul_(2)
        return x + self.calls


class Delay(nn.Module):
    """Once it is decomposed, its results and its buffers' new values are other buffers, or views of them."""

    def __init__(self):
        super().__init__()
        self.register_buffer("now", torch.zeros(2))
        self.register_buffer("before", torch.zeros(2))

    def forward(self, x):
        oldest = self.before.clone()
        self.before.copy_(self.now)
        self.now.copy_(x)
        x.copy_(oldest)
        return self.before, oldest[1:]


class Narrow(nn.Linear):
    def forward(self, x):
        return x @ self.weight.float().T


class Function(nn.Module):
    def __init__(self, forward):
        super().__init__()
        self.forward = forward


class Unknown(nn.Module):
    def forward(self, x):
        return torch.ops.elsewhere.twist(torch._neg_view(x), x, 0.25)


class Pixels(nn.Module):
    """Wraps around, writes to a uint8 input and to the casts of two weights, and rounds to a half."""

    def __init__(self):
        super().__init__()
        self.register_buffer("codes", torch.tensor([1, 255], dtype=torch.uint8))
        self.register_buffer("level", torch.tensor([1.5], dtype=torch.bfloat16))

    def forward(self, image, x):
        inverted = (~image).to(torch.uint8)
        image.sub_(5)
        return inverted, self.codes.to(torch.int32).sub_(128), self.level.float().add_(1), x - x.bfloat16().float()


class Overlapping(nn.Module):
    """The tests bind operators of their own to narrow and copy_."""

    def forward(self, x):
        y = x + 1
        y.narrow(0, 0, 2).add_(10)
        y[0:3].copy_(y[1:4])
        return y


class Branching(nn.Module):
    def forward(self, x):
        return torch.cond(x.sum() > 0, torch.sin, torch.cos, (x,))


class Mixed(nn.Module):
    """A convolution into attention. PyTorch's strides allow the last view, and ours need not."""

    def __init__(self):
        super().__init__()
        self.convolution, self.norm = nn.Conv2d(2, 8, 3, 2, 1), nn.BatchNorm2d(8)
        self.layer = nn.TransformerEncoderLayer(8, 2, 8, activation="gelu", batch_first=True)

    def forward(self, x):
        image = self.norm(self.convolution(x.contiguous(memory_format=torch.channels_last))).relu()
        return self.layer(image.permute(0, 2, 3, 1).view(-1, 8).view(x.size(0), -1, 8))


@torch.library.custom_op("elsewhere::twist", mutates_args=())
def twist(a: torch.Tensor, b: torch.Tensor, amount: float) -> torch.Tensor:
    return a * (1 - amount) + b * amount


twist.register_fake(lambda a, b, amount: torch.empty_like(a))


def export(name, model, examples, shapes=None, core=False, strict=False):
    program = torch.export.export(model.eval(), examples, dynamic_shapes=shapes, strict=strict)
    for suffix, form in [("", program)] + ([("-core", program.run_decompositions())] if core else []):
        form.example_inputs = None
        # They hold the paths of the machine that exported the model.
        for module in form.graph_module.modules():
            for node in module.graph.nodes if hasattr(module, "graph") else []:
                for key in ("stack_trace", "from_node", "nn_module_stack", "source_fn_stack", "torch_fn"):
                    node.meta.pop(key, None)
        torch.export.save(form, folder / f"{name}{suffix}.pt2")


def only_where(holds):
    return Function(lambda x, y: x.sum() + y.sum() if holds(x.size(0), y.size(0)) else -x.sum())


def record(name, model, *inputs):
    results = model(*inputs)
    numpy.save(folder / f"{name}-expected.npy", (results[0] if isinstance(results, tuple) else results).detach().float().numpy())


folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
torch.manual_seed(1)
FREE = {0: Dim.DYNAMIC}
batch = ({0: Dim("batch", max=100)},)

mlp = nn.Sequential(nn.Linear(3, 4), nn.ReLU(), nn.Linear(4, 2))
rows = torch.randn(5, 3)
numpy.save(folder / "mlp-input.npy", rows.numpy())
export("mlp", mlp, (torch.randn(2, 3),), batch)
record("mlp", mlp, rows)
torch.save(mlp.state_dict(), folder / "pickle.pt")
export("half", mlp.bfloat16(), (torch.randn(2, 3).bfloat16(),), batch)
record("half", mlp.float(), rows)

tied, n = Tied(), Dim("n")
export("tied", tied, (torch.tensor([0, 1]), torch.randn(4)), ({0: n}, {0: 2 * n}), core=True)
record("tied", tied, torch.tensor([5, 0, 2]), torch.tensor([1.0, 2, 4, 3, -1, 5]))

mixed, images = Mixed(), torch.randn(3, 2, 6, 6)
numpy.save(folder / "mixed-input.npy", images.numpy())
export("mixed", mixed, (torch.randn(2, 2, 6, 6),), batch)
record("mixed", mixed, images)

export("picky", Picky(), (torch.randn(4), torch.tensor(2)))
Batch = namedtuple("Batch", "rows")
torch.utils._pytree._register_namedtuple(Batch, serialized_type_name="Batch")
for name, strict in [("guarded", False), ("guarded-strict", True)]:
    export(name, Guarded(), (Batch(torch.ones(4)), 6), (Batch({0: Dim.AUTO}), Dim.DYNAMIC), strict=strict)
export("counter", Counter(), (torch.ones(2),), core=True)
export("delay", Delay(), (torch.ones(2),), core=True)
export("number-first", Function(lambda n, x: x.view(n, -1) * n if x.size(0) == n else -x), (4, torch.ones(4)), (Dim.DYNAMIC, FREE))
export("number-range", Function(lambda x, n: x * n if n >= 2 else -x), (torch.ones(2), 4), (None, Dim.DYNAMIC))

# Each of these is a model only where its condition holds of the two lengths, which are 8 and 4 in the example.
for name, condition in {
    "even": lambda a, b: a % 2 != 1,
    "two-longer": lambda a, b: a - b >= 2,
    "not-one-longer": lambda a, b: a - b != 1,
    "rounded": lambda a, b: round(a / 4) == 2,
}.items():
    export(f"guard-{name}", only_where(condition), (torch.ones(8), torch.ones(4)), (FREE, FREE))

# Input i must have a length that is a multiple of i + 2. PyTorch's names for the inputs clash, or lose letters.
KEYS = ["a-b", "a_b", "a.b()", "größe", "a[0]", "it's"]


def multiples(x, X, d):
    tensors = [x, X, *d.values()]
    return sum(each.sum() for i, each in enumerate(tensors) if each.size(0) % (i + 2) == 0)


lengths = [torch.ones(11 * (i + 2)) for i in range(2 + len(KEYS))]
export("guard-names", Function(multiples), (*lengths[:2], dict(zip(KEYS, lengths[2:], strict=True))), (FREE, FREE, dict.fromkeys(KEYS, FREE)))

export("vmap", Function(lambda x: torch.vmap(torch.dot)(x, x)), (torch.ones(2, 3),), core=True)
export("meta", nn.Linear(3, 2, device="meta"), (torch.ones(1, 3, device="meta"),))
export("float8", Narrow(3, 2).to(torch.float8_e4m3fn), (torch.ones(1, 3),))
export("unknown", Unknown(), (torch.ones(2),))
export("branching", Branching(), (torch.ones(2),))
export("pixels", Pixels(), (torch.zeros(3, dtype=torch.uint8), torch.zeros(1)))
export("overlapping", Overlapping(), (torch.zeros(4, dtype=torch.uint8),))


class Training(nn.BatchNorm1d):
    """Only the tag on batch_norm shows that it writes to its buffers."""

    def forward(self, x):
        return nn.functional.batch_norm(x, self.running_mean, self.running_var, self.weight, self.bias, True, 1e-3)


export("batch-norm", Training(3), (torch.ones(4, 3, 20),), core=True)


def detect(image, boxes, scores):
    kept = torchvision.ops.nms(boxes, scores, 0.3)
    regions = nn.functional.pad(boxes[kept], (1, 0))
    settings = [(2, False), (-1, False), (-1, True)]
    return torch.stack([torchvision.ops.roi_align(image, regions, (2, 3), 0.5, *each) for each in settings])


torch.manual_seed(0)
corners = torch.rand(30, 2) * 24 - 4
scene = {"image": torch.randn(1, 2, 9, 11), "boxes": torch.cat([corners, corners + torch.rand(30, 2) * 14], 1), "scores": torch.rand(30)}
export("detector", Function(detect), tuple(scene.values()))
save_file({**scene, "expected": detect(**scene)}, folder / "detector.safetensors")


def rounds(x):
    def step(i, total):
        return i + 1, torch.cond(i % 2 == 1, lambda: total + 2 * x, lambda: total + x)

    return torch.while_loop(lambda i, total: i < x.sum(), step, (torch.zeros((), dtype=torch.int64), torch.zeros_like(x)))[1]


export("looping", Function(rounds), (torch.ones(3),), core=True)
