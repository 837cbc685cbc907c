"""The peers' side of the comparison. Prints nanoseconds, one figure a line."""

import contextlib
import json
import pathlib
import statistics
import subprocess
import sys
import time


def median_nanos(call):
    """Times five batches of about 0.3 s each, after one that warms up, as JMH does for our side."""
    batches = []
    for _ in range(6):
        start, calls = time.perf_counter_ns(), 0
        while time.perf_counter_ns() - start < 300_000_000:
            call()
            calls += 1
        batches.append((time.perf_counter_ns() - start) / calls)
    return statistics.median(batches[1:])


def multinomial(path, rows, draws, replacement, threads):
    import numpy
    import torch

    rows, draws, replacement = int(rows), int(draws), replacement == 'true'
    weights = numpy.fromfile(path, dtype='<f4').reshape(rows, -1)

    torch.set_num_threads(int(threads))
    tensor = torch.from_numpy(weights[0] if rows == 1 else weights).clone()
    print(median_nanos(lambda: torch.multinomial(tensor, draws, replacement)))

    # NumPy wants float64 rows that add up to 1, and is given them free. For a single draw,
    # replacement makes no difference and is its faster path.
    shares = weights.astype(numpy.float64)
    shares /= shares.sum(axis=1, keepdims=True)
    generator = numpy.random.default_rng(1)
    replace = replacement or draws == 1
    print(median_nanos(lambda: [generator.choice(len(row), draws, replace, row) for row in shares]))


def operator(name, shapes, threads):
    import torch
    from torch.nn import functional

    torch.set_num_threads(int(threads))
    a, b, c, *_ = [torch.randn(shape) for shape in json.loads(shapes)] + [None, None]
    print(median_nanos({
        'ADD_ONE': lambda: a + b,
        'ADD': lambda: a + b,
        'ADD_OUT': lambda: torch.add(a, b, out=c),
        'BROADCAST': lambda: a + b,
        'EXP_OUT': lambda: torch.exp(a, out=b),
        'GELU': lambda: functional.gelu(a),
        'SUM': lambda: a.sum(),
        'SOFTMAX': lambda: a.softmax(-1),
        'LAYER_NORM': lambda: functional.layer_norm(a, b.shape, b, c),
        'MM': lambda: a.mm(b),
        'CONV': lambda: functional.conv2d(a, b),
    }[name]))


def hook(name):
    import torch

    class Tagged(torch.Tensor):
        pass

    class Watched(torch.Tensor):
        @classmethod
        def __torch_function__(cls, function, types, args=(), kwargs=None):
            return super().__torch_function__(function, types, args, kwargs)

    class Mode(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, function, types, args=(), kwargs=None):
            return function(*args, **(kwargs or {}))

    a = torch.ones(1).as_subclass({'SUBCLASS': Tagged, 'CLASS_INTERCEPTOR': Watched}.get(name, torch.Tensor))
    b = torch.ones(1)
    with Mode() if name == 'INSTALLED_INTERCEPTOR' else contextlib.nullcontext():
        print(median_nanos(lambda: a + b))


def torchgen(out):
    import torchgen as package

    source = pathlib.Path(package.__file__).parent / 'packaged' / 'ATen'
    start = time.perf_counter_ns()
    subprocess.run(
        [sys.executable, '-m', 'torchgen.gen', '-s', source, '-d', out + '/ATen',
         '--aoti-install-dir', out + '/aoti', '--headeronly-install-dir', out + '/headeronly'],
        check=True, stdout=subprocess.DEVNULL)
    print(time.perf_counter_ns() - start)


peers = {'hook': hook, 'multinomial': multinomial, 'operator': operator, 'torchgen': torchgen}
peers[sys.argv[1]](*sys.argv[2:])
