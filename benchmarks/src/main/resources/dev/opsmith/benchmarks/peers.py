"""The peers' side of the comparison. Prints nanoseconds, one figure a line."""

import contextlib
import itertools
import json
import os
import pathlib
import re
import resource
import subprocess
import sys
import tempfile
import time
import warnings


def best_nanos(call, seconds=0.3):
    """The fastest of six batches of about this length, as on our side: other tenants only ever add time."""
    batches = []
    for _ in range(6):
        start, calls = time.perf_counter_ns(), 0
        while time.perf_counter_ns() - start < seconds * 1e9:
            call()
            calls += 1
        batches.append((time.perf_counter_ns() - start) / calls)
    return min(batches)


def multinomial(path, rows, draws, replacement, threads):
    import numpy
    import torch

    rows, draws, replacement = int(rows), int(draws), replacement == 'true'
    weights = numpy.fromfile(path, dtype='<f4').reshape(rows, -1)

    torch.set_num_threads(int(threads))
    tensor = torch.from_numpy(weights[0] if rows == 1 else weights).clone()
    print(best_nanos(lambda: torch.multinomial(tensor, draws, replacement)))

    # NumPy wants float64 rows that add up to 1, and is given them free. For a single draw,
    # replacement makes no difference and is its faster path.
    shares = weights.astype(numpy.float64)
    shares /= shares.sum(axis=1, keepdims=True)
    generator = numpy.random.default_rng(1)
    replace = replacement or draws == 1
    print(best_nanos(lambda: [generator.choice(len(row), draws, replace, row) for row in shares]))


def everyday(*lines):
    import torch

    torch.set_num_threads(1)

    def value_of(given):
        if isinstance(given, list):
            return [value_of(each) for each in given]
        if not isinstance(given, str):
            return given
        name, sizes, bound, form = re.fullmatch(r'(\w+)(\[.*])?(?:<(\d+))? ?(\w*)', given).groups()
        dtype = getattr(torch, name)
        if sizes is None:
            return dtype
        shape = json.loads(sizes)
        tensor = torch.rand(shape, dtype=dtype) if dtype.is_floating_point else torch.randint(int(bound or 2), shape).to(dtype)
        forms = {'t': lambda: tensor.mT, 'last': lambda: tensor.contiguous(memory_format=torch.channels_last), 'sorted': tensor.msort}
        return forms[form]() if form else tensor

    for line in lines:
        _, _, name, text = line.split(' | ')
        base, _, overload = name.partition('.')
        op = getattr(getattr(torch.ops.aten, base), overload or 'default')
        named = {key: value_of(each) for key, each in json.loads(text).items()}
        names = [each.name for each in op._schema.arguments]
        first = [named.pop(key) for key in names[: names.index('self') + 1]] if 'self' in names else []
        print(best_nanos(lambda: op(*first, **named), 0.1))


def training_work(name):
    """What TrainingWork does on our side."""
    import torch
    from torch.nn import functional as F

    torch.set_num_threads(1)
    parameters = {}

    def leaf(key, *shape):
        if key not in parameters:
            parameters[key] = (torch.randn(shape) * 0.05).requires_grad_()
        return parameters[key]

    def linear(x, key, outputs):
        return F.linear(x, leaf(key + '.weight', outputs, x.size(-1)), leaf(key + '.bias', outputs))

    def convolution(x, key, outputs):
        return F.conv2d(x, leaf(key + '.weight', outputs, x.size(1), 3, 3), leaf(key + '.bias', outputs), padding=1)

    def layer_norm(x, key):
        return F.layer_norm(x, x.shape[-1:], leaf(key + '.weight', x.size(-1)), leaf(key + '.bias', x.size(-1)))

    def mlp(x):
        return linear(linear(linear(x, '0', 512).relu(), '1', 512).relu(), '2', 10)

    def transformer(tokens):
        x = F.embedding(tokens, leaf('table', 1000, 256)) + leaf('positions', 64, 256)
        for i in '01':
            heads = linear(layer_norm(x, i + '.norm1'), i + '.qkv', 768).view(8, 64, 3, 4, 64).permute(2, 0, 3, 1, 4)
            mixed = F.scaled_dot_product_attention(*heads.unbind(0), is_causal=True)
            x = x + linear(mixed.transpose(1, 2).reshape(8, 64, 256), i + '.out', 256)
            x = x + linear(F.gelu(linear(layer_norm(x, i + '.norm2'), i + '.up', 1024)), i + '.down', 256)
        return linear(layer_norm(x, 'norm'), 'head', 1000).flatten(0, 1)

    def convnet(x):
        for c in (32, 64, 128):
            x = F.batch_norm(convolution(x, f'conv{c}', c), torch.zeros(c), torch.ones(c), leaf(f'scale{c}', c), leaf(f'shift{c}', c), True)
            x = F.max_pool2d(x.relu(), 2)
        return linear(x.flatten(1), 'head', 10)

    def backward(result):
        gradient = torch.randn_like(result)
        return lambda: torch.autograd.grad(result, list(parameters.values()), gradient, retain_graph=True)

    def step(model, x, labels, kind, **settings):
        model(x)
        optimizer = kind(parameters.values(), **settings)

        def run():
            F.cross_entropy(model(x), labels).backward()
            optimizer.step()
            optimizer.zero_grad()

        return run

    sgd, adamw = torch.optim.SGD, torch.optim.AdamW
    return {
        'linear': lambda: backward(linear(leaf('x', 256, 768), 'layer', 1024)),
        'convolution': lambda: backward(convolution(leaf('x', 4, 64, 56, 56), 'layer', 64)),
        'attention': lambda: backward(F.scaled_dot_product_attention(*(leaf(each, 4, 8, 128, 64) for each in 'qkv'))),
        'layer_norm': lambda: backward(layer_norm(leaf('x', 1024, 1024), 'layer')),
        'gelu': lambda: backward(F.gelu(leaf('x', 1024, 1024))),
        'embedding': lambda: backward(F.embedding(torch.randint(8192, [4096]), leaf('table', 8192, 256))),
        'mlp': lambda: step(mlp, torch.randn(128, 784), torch.randint(10, [128]), sgd, lr=1e-3, momentum=0.9),
        'transformer': lambda: step(transformer, torch.randint(1000, [8, 64]), torch.randint(1000, [512]), adamw, lr=1e-5),
        'convnet': lambda: step(convnet, torch.randn(32, 3, 32, 32), torch.randint(10, [32]), sgd, lr=1e-3, momentum=0.9),
    }[name]()


def training(*names):
    for name in names:
        print(best_nanos(training_work(name)))


def training_memory(name):
    """The most bytes that PyTorch's allocator holds during a step, beyond those between steps."""
    import torch

    run = training_work(name)
    run()
    with torch.profiler.profile(profile_memory=True) as profile:
        run()
    events = sorted((each for each in profile.profiler.kineto_results.events() if each.name() == '[memory]'), key=lambda each: each.start_ns())
    print(max(itertools.accumulate(each.nbytes() for each in events)))


def operator(name, shapes, threads):
    import torch
    from torch.nn import functional

    torch.set_num_threads(int(threads))
    a, b, c, *_ = [torch.randn(shape) for shape in json.loads(shapes)] + [None, None]
    print(best_nanos({
        'ADD_ONE': lambda: a + b,
        'ADD': lambda: a + b,
        'ADD_OUT': lambda: torch.add(a, b, out=c),
        'EXP_OUT': lambda: torch.exp(a, out=b),
        'GELU': lambda: functional.gelu(a),
        'SUM': lambda: a.sum(),
        'SOFTMAX': lambda: a.softmax(-1),
        'LAYER_NORM': lambda: functional.layer_norm(a, b.shape, b, c),
        'FORMULA': lambda: (a * b + a) * (a - b) + b,
        'CONV': lambda: functional.conv2d(a, b),
        'MM_LEFT_TRANSPOSED': lambda: a.T.mm(b),
        'MM_RIGHT_TRANSPOSED': lambda: a.mm(b.T),
    }.get(name, lambda: a.mm(b))))


def pointwise(*cases):
    """Takes the text of each PointwiseCase. A formula is spelled out in eager calls, as its Java body is."""
    import torch

    def huber(x, y):
        error = (x - y).abs()
        return torch.where(error <= 1.5, 0.5 * error * error, 1.5 * (error - 0.75))

    formulas = {
        'mish': lambda x: x * torch.where(x > 20, x, x.exp().log1p()).tanh(),
        'swiglu': lambda x, y: x / (1 + (-x).exp()) * y,
        'tanh_gelu': lambda x: 0.5 * x * (1 + (0.7978846 * (x + 0.044715 * x ** 3)).tanh()),
        'soft_clip': lambda x: 1.5 * (x / 1.5).tanh(),
        'huber': huber,
        'polynomial': lambda x: (((0.1 * x - 0.3) * x + 0.5) * x - 0.7) * x + 0.9,
    }

    def prepare(kind, name, dtype, low, high):
        def draw():
            return torch.empty(1024, 1024, dtype=getattr(torch, dtype)).uniform_(float(low), float(high))

        if kind == 'rows':
            x, weight = draw(), draw()[0]
            return lambda: torch.rms_norm(x, [1024], weight, 1e-6)
        if kind == 'out':
            operator, overload = name.split('.')
            packet = getattr(torch.ops.aten, operator)
            call = getattr(packet, overload)
            names = [each.name for each in call._schema.arguments if str(each.type) == 'Tensor' and not each.is_out]
            inputs = [draw() > 0 if each == 'condition' else draw() for each in names]
            out = packet(*inputs)
            return lambda: call(*inputs, out=out)
        formula = formulas[name.rsplit('_', 1)[0]]
        inputs = [draw().requires_grad_(kind == 'backward') for _ in range(formula.__code__.co_argcount)]
        if kind == 'forward':
            return lambda: formula(*inputs)
        result, gradient = formula(*inputs), draw()
        return lambda: torch.autograd.grad(result, inputs, gradient, retain_graph=True)

    torch.set_num_threads(1)
    for case in cases:
        print(best_nanos(prepare(*case.split(':')), 0.05))


def cast(method, source, target, count):
    import torch

    torch.set_num_threads(1)
    a = (torch.rand(int(count)) * 200).to(getattr(torch, source))
    b = torch.zeros(int(count), dtype=getattr(torch, target))
    print(best_nanos((lambda: a.to(b.dtype)) if method == 'cast' else (lambda: b.copy_(a))))


def export_bfloat16(path):
    import torch

    layers = [torch.nn.TransformerEncoderLayer(768, 12, 3072, batch_first=True) for _ in range(12)]
    model = torch.nn.Sequential(*layers).bfloat16().eval()
    torch.export.save(torch.export.export(model, (torch.zeros(1, 16, 768).bfloat16(),)), path)


def blas(name, shapes, threads):
    """NumPy has a process of its own, where PyTorch's threads and BLAS cannot get in its way."""
    os.environ['OPENBLAS_NUM_THREADS'] = os.environ['OMP_NUM_THREADS'] = threads
    import numpy

    if 'openblas' not in ''.join(str(each.resolve()) for each in pathlib.Path(sys.prefix, 'lib').glob('libcblas.*')) + str(numpy.show_config('dicts')):
        sys.exit(f'The NumPy of {sys.prefix} does not use OpenBLAS; name one that does with -Dnumpy=PATH.')
    a, b = [numpy.random.default_rng(1).standard_normal(shape, 'f4') for shape in json.loads(shapes)]
    a, b = a.T if 'LEFT' in name else a, b.T if 'RIGHT' in name else b
    print(best_nanos(lambda: a @ b))


def build(name):
    """Returns a model with seeded random weights, and its input."""
    import torch
    import transformers
    from torch import nn

    class FirstResult(nn.Module):
        def __init__(self, inner):
            super().__init__()
            self.inner = inner

        def forward(self, x):
            return self.inner(x)[0]

    torch.manual_seed(1)
    tokens = torch.randint(0, 30000, (1, 128))
    resnet = transformers.ResNetConfig(layer_type='basic', depths=[2] * 4, hidden_sizes=[64, 128, 256, 512], num_labels=1000)
    make, x = {
        'GPT2': (lambda: FirstResult(transformers.GPT2LMHeadModel(transformers.GPT2Config(use_cache=False))), tokens),
        'BERT': (lambda: FirstResult(transformers.BertModel(transformers.BertConfig())), tokens),
        'RESNET': (lambda: FirstResult(transformers.ResNetForImageClassification(resnet)), torch.randn(1, 3, 224, 224)),
        'MLP': (lambda: nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Dropout(), nn.Linear(16, 4), nn.Softmax(-1)), torch.randn(1, 8)),
    }[name]
    return make().eval(), x


def export(name, folder):
    import numpy
    import torch

    module, x = build(name)
    torch.export.save(torch.export.export(module, (x,)), f'{folder}/model.pt2')
    with torch.inference_mode():
        numpy.save(f'{folder}/input.npy', x.numpy())
        numpy.save(f'{folder}/expected.npy', module(x).numpy())


def model(name, threads):
    """Times it in eager mode."""
    import torch

    module, x = build(name)
    torch.set_num_threads(int(threads))
    with torch.inference_mode():
        print(best_nanos(lambda: module(x)))


def exported(folder):
    """Times an exported network's calls in eager mode, on one thread."""
    import numpy
    import torch

    module, x = torch.export.load(f'{folder}/model.pt2').module(), torch.from_numpy(numpy.load(f'{folder}/input.npy'))
    torch.set_num_threads(1)
    with torch.inference_mode():
        print(best_nanos(lambda: module(x)))


def launch_exported(folder):
    """Does what launch does, for a process that loads an exported network and runs it once."""
    launch(sys.executable, '-c', 'import sys, numpy, torch; torch.set_grad_enabled(False); '
           'torch.export.load(sys.argv[1] + "/model.pt2").module()(torch.from_numpy(numpy.load(sys.argv[1] + "/input.npy")))', folder)


def decoder(folder, prompt, tokens):
    """Prints the time of a prompt, and of each token after it."""
    import torch

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    warnings.simplefilter('ignore')
    model = torch.export.load(f'{folder}/model.pt2').module()
    loaded = [each.clone() for each in model.buffers()]

    def nanos(positions):
        start = time.perf_counter_ns()
        model(input_ids=positions[None], cache_position=positions)
        return time.perf_counter_ns() - start

    rounds = []
    for _ in range(3):
        for buffer, value in zip(model.buffers(), loaded):
            buffer.copy_(value)
        first = nanos(torch.arange(int(prompt)))
        rounds.append((first, sum(nanos(torch.tensor([int(prompt) + i])) for i in range(int(tokens))) / int(tokens)))
    print(*map(min, zip(*rounds)), sep='\n')


def llama(bench, model, prompt, tokens):
    """Prints the same for llama.cpp."""
    def nanos(*options):
        command = [bench, '-m', model, '-t', '1', '-r', '3', '-o', 'json', *options]
        return min(json.loads(subprocess.run(command, check=True, capture_output=True).stdout)[0]['samples_ns'])

    print(nanos('-p', prompt, '-n', '0'))
    print(nanos('-p', '0', '-n', tokens, '-d', prompt) / int(tokens))


def cpp(source):
    """Compiles a program against this PyTorch, and runs it."""
    from torch.utils import cpp_extension

    includes = [*cpp_extension.include_paths(), f'{sys.prefix}/include']
    libraries = [*cpp_extension.library_paths(), f'{sys.prefix}/lib']
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ['c++', '-O2', '-std=c++20', '-x', 'c++', '-', '-o', f'{folder}/peer', '-ltorch_cpu', '-lc10', '-Wl,--allow-shlib-undefined',
             *[f'-I{each}' for each in includes], *[flag + each for each in libraries for flag in ('-L', '-Wl,-rpath,')]],
            input=source, text=True, check=True)
        subprocess.run([f'{folder}/peer'], check=True, env=os.environ | {'LD_LIBRARY_PATH': ':'.join(libraries)})


def launch(*command):
    """Prints the shortest time of five processes, and their peak memory in bytes."""
    command = command or [sys.executable, '-c', 'import torch; torch.multinomial(torch.tensor([1., 2., 3.]), 1)']
    times = []
    for _ in range(5):
        start = time.perf_counter_ns()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter_ns() - start)
    print(min(times))
    print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == 'darwin' else 1024))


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
        print(best_nanos(lambda: a + b))


def torchgen(out):
    import torchgen as package

    source = pathlib.Path(package.__file__).parent / 'packaged' / 'ATen'
    start = time.perf_counter_ns()
    subprocess.run(
        [sys.executable, '-m', 'torchgen.gen', '-s', source, '-d', out + '/ATen',
         '--aoti-install-dir', out + '/aoti', '--headeronly-install-dir', out + '/headeronly'],
        check=True, stdout=subprocess.DEVNULL)
    print(time.perf_counter_ns() - start)


peers = [blas, cast, cpp, decoder, everyday, export, export_bfloat16, exported, hook, launch, launch_exported, llama, model,
         multinomial, operator, pointwise, torchgen, training, training_memory]
{peer.__name__: peer for peer in peers}[sys.argv[1]](*sys.argv[2:])
