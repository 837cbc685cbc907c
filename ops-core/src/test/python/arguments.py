"""Random arguments for each operator: mostly ones that fit, and now and then ones that do not.

They stay clear of what docs/differences.md lists as a difference from PyTorch.
"""

import math
import re
from random import choice, randint, random, sample, shuffle

import torch

import numerical_arguments
from drawing import (
    DTYPES, FLOATS, NUMERIC, dim, dims, finite, flag, length_along, maybe, pick, positions, rarely, scalar, shape, sizes,
    stretching, tensor,
)


def by_type(op, x):
    """An argument for each of the schema's, going by its type alone."""
    given = {}
    for argument in op._schema.arguments:
        name, kind = argument.name, str(argument.real_type)
        if name in ("layout", "pin_memory", "out") or (argument.has_default_value() and flag()):
            continue
        optional = kind.startswith("Optional")
        kind = kind.removeprefix("Optional[").removesuffix("]" if optional else "").replace("SymInt", "int")
        makers = {
            "Tensor": lambda: x if name in ("self", "input", "a", "x") else tensor(stretching(x.shape), maybe(x.dtype)),
            "number": scalar,
            "int": lambda: dim(x.shape) if "dim" in name else randint(-3, 4),
            "List[int]": lambda: dims(x.shape) if "dim" in name else shape(),
            "bool": flag,
            "float": random,
            "str": lambda: choice(["floor", "trunc"] if name == "rounding_mode" else ["none", "tanh"]),
            "ScalarType": lambda: choice(NUMERIC),
            "MemoryFormat": lambda: choice([torch.contiguous_format, torch.preserve_format, torch.channels_last]),
            "Device": lambda: torch.device("cpu"),
        }
        given[name] = None if optional and random() < 0.3 else makers.get(kind, lambda: None)()
    return given


def refactored(size):
    result = [size[0] * size[1], *size[2:]] if len(size) > 1 and flag() else list(size)
    shuffle(result)
    if flag():
        result.insert(randint(0, len(result)), 2 if rarely() else 1)
    if result and flag():
        result[randint(0, len(result) - 1)] = -1
    return result


def gathering(x, source):
    along = dim(x.shape)
    limit = length_along(x.shape, along)
    index = positions([randint(min(1, each), each + rarely()) for each in x.shape], limit)
    given = {"dim": along, "index": index}
    return given | ({"src": tensor([each + randint(0, 1) for each in index.shape], x.dtype)} if source else {})


def subscript(write):
    x = tensor(sizes(randint(1, 4)))
    picks = sizes(randint(0, 2))
    indices = [maybe(positions(stretching(picks), each, -each)) for each in x.shape[: randint(1, x.dim())]]
    if flag() or all(each is None for each in indices):
        start = randint(0, x.dim() - 1)
        indices = [None] * start + [tensor(x.shape[start : start + randint(1, 2)], torch.bool)]
    given = {"self": x, "indices": indices}
    if write:
        try:
            picked = torch.ops.aten.index(x, indices).shape
        except (IndexError, RuntimeError):
            picked = []
        accumulate = flag()
        # Which of two writes to one place wins is not defined.
        repeats = not accumulate and indices[-1] is None or not accumulate and indices[-1].dtype != torch.bool
        given |= {"values": tensor([] if repeats else stretching(picked), x.dtype), "accumulate": accumulate}
    return given


def part(op, given):
    try:
        size = op(given["self"], **{key: given[key] for key in given if key not in ("self", "src")}).shape
    except (IndexError, RuntimeError):
        size = []
    return {"src": tensor(size, given["self"].dtype)}


def joined(along):
    size = shape(1)
    at = dim(size, 0 if along else 1)
    parts = [[randint(0, 2) if along and i == at % len(size) else each for i, each in enumerate(size)] for _ in range(randint(1, 3))]
    dtype = maybe(choice(DTYPES))
    return {"tensors": [tensor(each, dtype) for each in parts], "dim": at}


def product(names, left, right):
    dtype = choice(DTYPES[1:])
    rows, depth, columns = shape(3, 3)
    return {
        names[0]: finite(left(rows, depth), dtype),
        names[1]: finite(right(depth + rarely(), columns), dtype),
    }


def matrices(*names):
    return product(names, lambda *size: size, lambda *size: size)


def integer_product(name):
    rows, depth, columns = shape(3, 3)
    if name == "_int_mm":
        return {"self": tensor([rows, depth], torch.int8, -128, 127), "mat2": tensor([depth, columns], torch.int8, -128, 127)}
    dtype = choice([torch.float32, *FLOATS])
    return {"self": finite([rows, 16 * depth], dtype).contiguous(), "mat2": tensor([columns, 16 * depth], torch.int8, plain=True),
            "scales": finite([columns], dtype)}


def batches():
    batch = randint(1, 2)
    return product(["self", "mat2"], lambda *size: [batch, *size], lambda *size: [batch, *size])


def matmul():
    batch = sizes(randint(0, 2))
    return product(
        ["self", "other"],
        lambda rows, depth: [depth] if random() < 0.2 else [*stretching(batch), rows, depth],
        lambda depth, columns: [depth] if random() < 0.2 else [*stretching(batch), depth, columns],
    )


def addmm():
    given = matrices("mat1", "mat2")
    return given | {"self": finite(stretching([given["mat1"].shape[0], given["mat2"].shape[1]]), given["mat1"].dtype)}


def linear():
    given = product(["input", "weight"], lambda rows, depth: [*sizes(randint(0, 2)), depth], lambda depth, columns: [columns, depth])
    return given | {"bias": maybe(finite(given["weight"].shape[:1], given["weight"].dtype))}


def convolution(spatial, transposed):
    dtype, groups = choice(FLOATS), randint(1, 2)
    channels, outputs = sizes(2, 1, 2)
    weight = [channels * groups, outputs] if transposed else [outputs * groups, channels]
    return {
        "input": finite([randint(1, 2), channels * groups + rarely(), *sizes(spatial, 3 if transposed else 2, max(3, 5 - spatial))], dtype),
        "weight": finite(weight + sizes(spatial, 1, 2), dtype),
        "bias": maybe(finite([outputs * groups], dtype)),
        "stride": sizes(spatial, 1, 2),
        "padding": sizes(spatial, 0, 1),
        "dilation": sizes(spatial, 1, 2),
        "groups": groups,
    }


def any_convolution():
    spatial, transposed = randint(1, 3), flag()
    given = convolution(spatial, transposed)
    extra = [randint(0, each - 1) if transposed else 0 for each in given["stride"]]
    return given | {"transposed": transposed, "output_padding": extra}


def image():
    return tensor(sizes(randint(1, 2), 1, 2) + sizes(2, 2, 5), choice(FLOATS), distinct=True)


def pooling(**more):
    given = {"self": image(), "kernel_size": sizes(2), "stride": sizes(choice([0, 2])), "padding": sizes(2, 0, 1)}
    return given | more


def per_channel(x, *names):
    return {name: maybe(finite(x.shape[1:2], x.dtype, 1, 2)) for name in names}


def layer_norm():
    x = finite(sizes(randint(1, 3), 2), choice(FLOATS))
    tail = list(x.shape[randint(0, x.dim() - 1) :])
    parameters = {name: maybe(finite(tail, x.dtype)) for name in ("weight", "bias")}
    return {"input": x, "normalized_shape": tail + [1] * rarely(), "eps": 0.125} | parameters


def batch_norm():
    x = finite(sizes(randint(2, 4), 2), choice(FLOATS))
    running = {name: finite(x.shape[1:2], x.dtype, 1, 2) for name in ("running_mean", "running_var")}
    return {"input": x, "eps": 0.125, "momentum": 0.25} | running | per_channel(x, "weight", "bias")


def group_norm():
    groups, each, items, length = sizes(4, 1, 2)
    x = finite([items, groups * each, length + 1], choice(FLOATS)).contiguous()
    given = {"input": x, "N": items, "C": groups * each, "HxW": length + 1, "group": groups, "eps": 0.125}
    return given | per_channel(x, "weight", "bias")


def attention():
    dtype, shared, causal = choice(FLOATS), flag(), random() < 0.3
    heads, queries, keys, depth = sizes(4)
    mask = choice([tensor([queries, keys], torch.bool), finite([queries, keys], dtype), None])
    return {
        "query": finite([heads * (1 + shared), queries, depth], dtype),
        "key": finite([heads, keys, depth + rarely()], dtype),
        "value": finite([heads, keys, 2], dtype),
        "attn_mask": None if causal else mask,
        "dropout_p": 0.0,
        "is_causal": causal,
        "enable_gqa": shared,
    }


def cross_entropy():
    x = finite(sizes(randint(1, 3), 2), choice(FLOATS))
    at = min(1, x.dim() - 1)
    labels = positions([each for i, each in enumerate(x.shape) if i != at], x.shape[at])
    return {
        "self": x,
        "target": finite(x.shape, x.dtype, 0, 1) if random() < 0.3 else labels,
        "weight": maybe(finite([x.shape[at]], x.dtype, 1, 2)),
        "reduction": randint(0, 2),
        "ignore_index": choice([-100, -100, 0]),
        "label_smoothing": choice([0.0, 0.25]),
    }


def layer(name, given):
    """The arguments of conv1d and its kin."""
    spatial, transposed = int(name[-2]), "transpose" in name
    made = convolution(spatial, transposed)
    if isinstance(given.get("padding", 0), str):
        made |= {"padding": choice(["same", "valid"]), "stride": [1] * spatial}
    made["input"] = made["input"] if flag() else made["input"][0].clone()
    return made | ({"output_padding": [randint(0, each - 1) for each in made["stride"]]} if transposed else {})


def signal(name):
    """A signal, an image or a volume, as the name says."""
    spatial = int(re.search(r"(\d)d", name)[1])
    return spatial, tensor(sizes(randint(1, 2), 1, 2) + sizes(spatial, 2, 6 - spatial), choice(FLOATS), distinct=True)


def windows(name):
    spatial, x = signal(name)
    if "adaptive" in name:
        return {"self": x, "output_size": sizes(spatial)}
    given = {"self": x, "kernel_size": sizes(spatial), "stride": sizes(choice([0, spatial])), "padding": sizes(spatial, 0, 1)}
    if name == "avg_pool3d":
        given["kernel_size"] = [min(pair) for pair in zip(given["kernel_size"], x.shape[-3:])]
    return given | ({"dilation": [1] * spatial} if "max" in name else {"divisor_override": maybe(2)} if spatial == 3 else {})


def border(name):
    spatial, x = signal(name)
    return {"self": x, "padding": sizes(2 * spatial, 0, 2)}


def pad():
    given = border(choice(["1d", "2d"]))
    mode = choice(["constant", "reflect", "replicate", "circular"])
    return {"self": given["self"], "pad": given["padding"], "mode": mode, "value": maybe(0.5) if mode == "constant" else None}


def resizing(name, given):
    spatial, x = signal(name)
    x = tensor(x.shape, torch.uint8, 0, 255) if torch.uint8 in NUMERIC and flag() else x
    if "self" in given:
        return {"self": x if x.dim() > spatial + 1 else x[None].clone(), "output_size": sizes(spatial, 2, 5), "scales_h": None, "scales_w": None}
    is_smoothed = name.endswith("_aa")
    factors = maybe([choice([0.5, 0.75, 1.5, 1.7, 2.0][2 * is_smoothed :]) for _ in range(spatial)])
    return {"input": x if x.dim() > spatial + 1 else x[None].clone(), "output_size": None if factors else sizes(spatial, 1 + is_smoothed, 5), "scale_factors": factors}


def slices(x, given):
    along = dim(x.shape)
    limit = length_along(x.shape, along)
    index = torch.tensor(sample(range(limit), randint(0, limit)), dtype=torch.int64)
    size = [len(index) if i == along % x.dim() else each for i, each in enumerate(x.shape)]
    return {"dim": along, "index": index} | ({"source": tensor(size, x.dtype)} if "source" in given else {})


def einsum():
    equation = choice(["ij,jk->ik", "bij,bkj->bki", "ii->i", "ii", "ji", "i,j", "...ij,...j->...i", "ij,jk,kl", "i...,i...->", "ijk,ik->j", "aB,Bc", "ij,ij->ij"])
    lengths = {letter: randint(1, 3) for letter in equation}
    dtype, batch = choice(FLOATS), sizes(randint(0, 2))
    labels = [each.replace("...", "*") for each in equation.split("->")[0].split(",")]
    shapes = [[size for letter in each for size in (stretching(batch) if letter == "*" else [lengths[letter]])] for each in labels]
    return {"equation": equation, "tensors": [finite(each, dtype) for each in shapes], "path": None}


def recurrence(gates, given):
    dtype, layers, directions = choice(FLOATS), randint(1, 2), 1 + given["bidirectional"]
    batch, steps, width, hidden = sizes(4, 1, 2)

    def one(inputs):
        return [[gates * hidden, inputs], [gates * hidden, hidden]] + [[gates * hidden]] * 2 * given["has_biases"]

    shapes = [each for i in range(layers * directions) for each in one(width if i < directions else hidden * directions)]
    states = [finite([layers * directions, batch, hidden], dtype).contiguous() for _ in range(2)]
    return {
        "input": finite([batch, steps, width] if given["batch_first"] else [steps, batch, width], dtype),
        "hx": states if gates == 4 else states[0],
        "params": [finite(each, dtype, -1, 1) for each in shapes],
        "num_layers": layers,
        "train": False,
    }


def moved(size, given):
    if isinstance(given["source"], int):
        return {"source": dim(size), "destination": dim(size)}
    count = randint(0, len(size))
    return {name: sample(range(len(size)), count) for name in ("source", "destination")}


def bags(name):
    dtype, count, mode = choice(FLOATS), randint(2, 5), randint(0, 2)
    return {
        "weight": tensor([4, 2], dtype, distinct=True).contiguous(),
        "indices": positions([count], 4),
        "offsets": torch.tensor([0, *sorted(sizes(randint(0, 2), 0, count)), count]),
        "scale_grad_by_freq": False,
        "mode": mode,
        "sparse": False,
        "per_sample_weights": maybe(finite([count], dtype).contiguous()) if mode == 0 else None,
    } | ({"padding_idx": randint(0, 3)} if name != "embedding_bag" else {})


def sampling_grid(spatial):
    dtype, batch = choice(FLOATS), randint(1, 2)
    return {
        "input": finite([batch, 2, *sizes(spatial, 2, 3)], dtype),
        # The shift keeps points off the edges of pixels, where the slope jumps.
        "grid": finite([batch, *sizes(spatial, 1, 2), spatial], dtype) * 0.75 + 1 / 64,
        "interpolation_mode": randint(0, 4 - spatial),
        "padding_mode": randint(0, 2),
    }


def loss(given):
    """Tensors of one shape and dtype, with labels for the losses that take them."""
    size, dtype = sizes(2, 2), choice(FLOATS)
    made = {name: finite(size, dtype) for name in ("self", "input", "input1", "input2", "target", "anchor", "positive", "negative")}
    made |= {name: maybe(finite(size[1:], dtype, 1, 2)) for name in ("weight", "pos_weight")}
    made |= {"reduction": randint(0, 2), "p": randint(1, 2), "margin": 0.3125, "delta": 0.8125, "beta": 0.8125, "eps": 1 / 64}
    return {name: value for name, value in made.items() if name in given}


def labelled(name, given):
    made = loss(given)
    x = made.get("self", made.get("input1"))
    signs = tensor(x.shape, torch.bool).to(x.dtype) * 2 - 1
    return made | {
        "binary_cross_entropy": {"self": x.sigmoid(), "target": (signs + 2) / 4},
        "cosine_embedding_loss": {"target": signs[:, 0].clone()},
        "kl_div": {"target": (signs + 2) / 4},
        "multi_margin_loss": {"target": positions(x.shape[:1], x.shape[1])},
        "multilabel_margin_loss": {"self": x * 0.875, "target": positions(x.shape, x.shape[1], -1)},
        "nll_loss_nd": {"target": positions(x.shape[:1], x.shape[1])},
    }.get(name, {"target": signs})


def backward_of(name):
    """The arguments of a layer's backward operator, from a call of the layer itself."""
    aten = torch.ops.aten

    def like(result):
        return finite(result.shape, result.dtype).contiguous()

    if name == "convolution_backward":
        made = any_convolution()
        result = aten.convolution(**made)
        return without(made, "bias") | {"grad_output": like(result), "bias_sizes": [result.shape[1]], "output_mask": [True] * 3}
    if name == "native_batch_norm_backward":
        x = finite([randint(2, 4), *sizes(randint(1, 3), 2)], choice(FLOATS)).contiguous()
        weight, mean, variance = (finite([x.size(1)], x.dtype).contiguous() for _ in range(3))
        result, batch_mean, rstd = aten.native_batch_norm(x, weight, None, None, None, True, 0.1, 0.25)
        given = {"grad_out": like(result), "input": x, "weight": weight, "running_mean": mean, "running_var": variance.abs()}
        return given | {"save_mean": batch_mean, "save_invstd": rstd, "train": flag(), "eps": 0.25, "output_mask": [True] * 3}
    if name in ("native_layer_norm_backward", "native_group_norm_backward"):
        is_layer = "layer" in name
        made = layer_norm() if is_layer else group_norm()
        size = made["normalized_shape"] if is_layer else [made["C"]]
        made |= {each: finite(size, made["input"].dtype).contiguous() for each in ("weight", "bias")}
        result, mean, rstd = (aten.native_layer_norm if is_layer else aten.native_group_norm)(**made)
        kept = without(made, "eps") if is_layer else without(made, "eps", "bias")
        return kept | {"grad_out": like(result), "mean": mean, "rstd": rstd, "output_mask": [True] * 3}
    made = pooling(ceil_mode=flag())
    x, window = made["self"], without(made, "self")
    if name == "avg_pool2d_backward":
        return made | {"grad_output": like(aten.avg_pool2d(x, **window)), "divisor_override": maybe(2)}
    if name == "max_pool2d_with_indices_backward":
        result, indices = aten.max_pool2d_with_indices(x, **window)
        return made | {"grad_output": like(result), "dilation": [1, 1], "indices": indices}
    return {"self": x, "grad_output": like(aten._adaptive_avg_pool2d(x, sizes(2)))}


def unpooling(spatial):
    x = tensor([1, 2, *sizes(spatial, 2, 6 - spatial)], choice(FLOATS), distinct=True)
    values, indices = getattr(torch.ops.aten, f"max_pool{spatial}d_with_indices")(x, [2] * spatial)
    window = {"stride": [2] * 3, "padding": [0] * 3} if spatial == 3 else {}
    return {"self": values, "indices": indices, "output_size": list(x.shape[2:])} | window


def columns():
    made = pooling(dilation=sizes(2, 1, 2), stride=sizes(2))
    unfolded = torch.ops.aten.im2col(made["self"], **without(made, "self"))
    return made | {"self": finite(unfolded.shape, unfolded.dtype), "output_size": list(made["self"].shape[-2:])}


def parts(given):
    """Where tensor_split and its kin cut."""
    cuts = sorted(sizes(randint(0, 2), 0, 4))
    made = {"self": tensor(sizes(3, 2, 2)), "sections": randint(1, 2), "indices": cuts}
    made["tensor_indices_or_sections"] = torch.tensor(choice([cuts, 2]), dtype=torch.int64)
    return {name: value for name, value in made.items() if name in given}


def without(given, *names):
    return {name: value for name, value in given.items() if name not in names}


def cut(total):
    first = randint(0, total)
    return [first, total - first + rarely()]


def special(name, x, given):
    """The arguments that have to fit each other."""
    size = list(x.shape)
    along = given.get("dim", 0)
    length = length_along(size, along)
    distinct = {"self": tensor(size, choice(NUMERIC), distinct=True)}
    makers = {
        "_assert_tensor_metadata": lambda: {"size": maybe(size + [1] * rarely()), "stride": None, "dtype": maybe(x.dtype)},
        "_assert_async": lambda: {"self": tensor([1] * randint(0, 1), torch.bool)},
        "_local_scalar_dense": lambda: {"self": tensor([1] * randint(0, 2))},
        "_safe_softmax": lambda: {"dtype": None},
        "_softmax _log_softmax": lambda: {"half_to_float": False},
        "adaptive_avg_pool2d _adaptive_avg_pool2d": lambda: {"self": image(), "output_size": sizes(2)},
        "adaptive_avg_pool1d adaptive_avg_pool3d _adaptive_avg_pool3d adaptive_max_pool1d adaptive_max_pool2d"
        " adaptive_max_pool3d max_pool1d_with_indices"
        " avg_pool1d avg_pool3d max_pool1d max_pool3d max_pool3d_with_indices": lambda: windows(name),
        "addmm": addmm,
        "add sub rsub": lambda: {} if x.numel() else {"self": tensor(size, choice(FLOATS)), "alpha": 1},
        "argmax argmin clamp clamp_max clamp_min clip pow square": lambda: {"self": tensor(size, choice(NUMERIC))} if given["self"] is x else {"self": scalar()},
        "as_strided": lambda: {"self": tensor([12]), "size": sizes(2), "stride": sizes(2, 0), "storage_offset": randint(0, 3)},
        "avg_pool2d": lambda: pooling(divisor_override=maybe(randint(1, 3))),
        "baddbmm": lambda: (lambda pair: {"self": finite([], pair["self"].dtype), "batch1": pair["self"], "batch2": pair["mat2"]})(batches()),
        "batch_norm native_batch_norm _native_batch_norm_legit _native_batch_norm_legit_functional"
        " _native_batch_norm_legit_no_training": lambda: (
            batch_norm() if "running_mean" in given else without(batch_norm(), "running_mean", "running_var") | {"training": True}
        ),
        "bmm": batches,
        "cat concat concatenate": lambda: joined(True),
        "constant_pad_nd": lambda: {"pad": sizes(2 * randint(0, len(size)), -1, 2)},
        "broadcast_tensors": lambda: {"tensors": [tensor(stretching(size)), x]},
        "channel_shuffle": lambda: {"self": tensor([2, 6, 2]), "groups": randint(1, 4)},
        "conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d": lambda: layer(name, given),
        "convolution": any_convolution,
        "copy": lambda: {"src": finite(stretching(size), choice(NUMERIC))},
        "cosine_similarity": lambda: {"x1": finite(size, choice(FLOATS), 1, 2), "x2": finite(stretching(size), choice(FLOATS), -2, -1)},
        "cross_entropy_loss": cross_entropy,
        "diff": lambda: {"n": randint(1, 2), "prepend": maybe(tensor(size, x.dtype)), "append": None},
        "dropout feature_dropout": lambda: {"train": False},
        "diagonal_scatter": lambda: part(torch.ops.aten.diagonal.default, given),
        "dot": lambda: product(["self", "tensor"], lambda _, depth: [depth], lambda depth, _: [depth]),
        "einsum": einsum,
        "embedding": lambda: {"weight": tensor([3, 2]), "indices": positions(size, 3), "padding_idx": randint(-1, 2), "sparse": False},
        "expand expand_copy broadcast_to": lambda: {"size": sizes(randint(0, 1)) + [randint(0, 3) if each == 1 else choice([each, -1]) for each in size]},
        "expand_as": lambda: {"self": tensor(stretching(size)), "other": x},
        "fill": lambda: {"value": finite([], x.dtype)} if isinstance(given["value"], torch.Tensor) else {},
        "gather": lambda: gathering(x, False) | {"sparse_grad": False},
        "scatter": lambda: gathering(x, "src" in given) | ({"reduce": choice(["add", "multiply"])} if "reduce" in given else {}),
        "scatter_add": lambda: gathering(x, True),
        "group_norm": lambda: (lambda made: without(made, "N", "C", "HxW", "group") | {"num_groups": made["group"]})(group_norm()),
        "gru": lambda: recurrence(3, given),
        "im2col": lambda: pooling(dilation=sizes(2, 1, 2), stride=sizes(2)),
        "index_add index_copy index_fill": lambda: slices(x, given)
        | ({"value": finite([], x.dtype)} if isinstance(given.get("value"), torch.Tensor) else {}),
        "instance_norm": lambda: batch_norm() | ({"running_mean": None, "running_var": None} if given["use_input_stats"] else {}),
        "index": lambda: subscript(False),
        "index_put": lambda: subscript(True),
        "index_select": lambda: {"index": positions(sizes(randint(0, 1)), length)},
        "layer_norm native_layer_norm": layer_norm,
        "lerp": lambda: {"end": tensor(stretching(size), x.dtype)}
        | ({"weight": finite(stretching(size), x.dtype)} if isinstance(given["weight"], torch.Tensor) else {}),
        "linalg_vector_norm": lambda: {"ord": choice([2, 2, 1, 0, 3, -1, math.inf, -math.inf])},
        "linear": linear,
        "logsumexp": lambda: {"dim": given["dim"] or [0]},
        "lstm": lambda: recurrence(4, given),
        "masked_fill masked_select": lambda: {"mask": tensor(stretching(size), torch.bool)}
        | ({"value": finite([], x.dtype)} if isinstance(given.get("value"), torch.Tensor) else {}),
        "masked_scatter": lambda: {"mask": tensor(stretching(size), torch.bool), "source": tensor([x.numel()], x.dtype)},
        "meshgrid": lambda: {"tensors": [tensor(shape(0, 1), x.dtype) for _ in range(randint(1, 3))]}
        | ({"indexing": choice(["ij", "xy"])} if "indexing" in given else {}),
        "movedim": lambda: moved(size, given),
        "matmul": matmul,
        "max_pool2d max_pool2d_with_indices": lambda: pooling(dilation=[1, 1]),
        "mm": lambda: matrices("self", "mat2"),
        "_int_mm _weight_int8pack_mm": lambda: integer_product(name),
        "mse_loss": lambda: {"reduction": randint(0, 2)},
        "mv": lambda: product(["self", "vec"], lambda *size: size, lambda depth, _: [depth]),
        "native_group_norm": group_norm,
        "one_hot": lambda: {"self": positions(size, 3), "num_classes": choice([-1, 3])},
        "pad": pad,
        "pixel_shuffle": lambda: {"self": tensor(sizes(randint(0, 1)) + [4, *sizes(2, 1, 2)]), "upscale_factor": randint(1, 3)},
        "pixel_unshuffle": lambda: {"self": tensor(sizes(randint(1, 2), 1, 2) + [2, 4]), "downscale_factor": randint(1, 3)},
        "prelu": lambda: {"weight": finite(choice([[1], size[1:2]]), x.dtype)},
        "reflection_pad1d reflection_pad2d reflection_pad3d replication_pad1d replication_pad2d replication_pad3d": lambda: border(name),
        "repeat_interleave": lambda: {"output_size": None}
        | ({"repeats": positions([choice([1, length])], 3)} if isinstance(given["repeats"], torch.Tensor) else {}),
        "reshape_as view_as": lambda: {"other": tensor(sample(size, len(size)))},
        "rms_norm": lambda: without(layer_norm(), "bias"),
        "roll": lambda: {"shifts": sizes(max(1, len(given.get("dims", []))), -4, 4)},
        "softplus": lambda: {"beta": choice([1, 2, 0.5]), "threshold": choice([20, 2.0625])},
        "swapaxes": lambda: {"axis0": dim(size), "axis1": dim(size)},
        "tile": lambda: {"dims": sizes(randint(0, 3), 0, 2)},
        "unflatten": lambda: {"sizes": refactored([length])},
        "upsample_nearest1d upsample_nearest2d upsample_nearest3d _upsample_nearest_exact2d upsample_linear1d"
        " _upsample_nearest_exact1d _upsample_nearest_exact3d _upsample_bilinear2d_aa _upsample_bicubic2d_aa"
        " upsample_bilinear2d upsample_trilinear3d upsample_bicubic2d": lambda: resizing(name, given),
        "_weight_norm": lambda: {"v": finite([2, 3], torch.float32, 1, 2).contiguous(), "g": finite([2, 1], torch.float32), "dim": 0},
        "permute permute_copy": lambda: {"dims": sample(range(len(size)), len(size)) + [0] * rarely()},
        "repeat": lambda: {"repeats": sizes(len(size) + randint(0, 1), 0, 2)},
        "reshape": lambda: {"shape": refactored(size)},
        "scaled_dot_product_attention": attention,
        "select_scatter": lambda: part(torch.ops.aten.select.int, given),
        "slice_scatter": lambda: part(torch.ops.aten.slice.Tensor, given),
        "split_with_sizes split_with_sizes_copy": lambda: {"split_sizes": cut(length)},
        "stack": lambda: joined(False),
        "topk": lambda: distinct | {"sorted": True},
        "view view_copy": lambda: {"size": refactored(size)},
        "_adaptive_avg_pool2d_backward avg_pool2d_backward convolution_backward max_pool2d_with_indices_backward"
        " native_batch_norm_backward native_group_norm_backward native_layer_norm_backward": lambda: backward_of(name),
        "_embedding_bag _embedding_bag_forward_only embedding_bag": lambda: bags(name)
        | ({"padding_idx": maybe(1)} if name == "embedding_bag" and "padding_idx" in given else {}),
        "_log_softmax_backward_data _softmax_backward_data": lambda: {each: finite(size, FLOATS[0]) for each in ("grad_output", "output")} | {"input_dtype": FLOATS[0]},
        "affine_grid_generator": lambda: {"theta": finite([2, 2, 3], choice(FLOATS)), "size": [2, 1, *sizes(2, 2)]},
        "binary_cross_entropy cosine_embedding_loss hinge_embedding_loss kl_div margin_ranking_loss multi_margin_loss"
        " multilabel_margin_loss nll_loss_nd soft_margin_loss": lambda: labelled(name, given),
        "binary_cross_entropy_with_logits huber_loss l1_loss poisson_nll_loss smooth_l1_loss triplet_margin_loss": lambda: loss(given),
        "block_diag column_stack dstack hstack vstack": lambda: {"tensors": [tensor(size[:2], maybe(x.dtype)) for _ in range(randint(1, 3))]},
        "cartesian_prod": lambda: {"tensors": [tensor(sizes(1), x.dtype) for _ in range(randint(1, 3))]},
        "col2im": columns,
        "dsplit hsplit tensor_split vsplit": lambda: parts(given),
        "embedding_dense_backward": lambda: {"grad_output": finite([*size, 2], choice(FLOATS)), "indices": positions(size, 3), "num_weights": 4},
        "embedding_renorm": lambda: {"self": finite([4, 2], choice(FLOATS)), "indices": positions(size, 4), "norm_type": choice([1.0, 2.0])},
        "grid_sampler grid_sampler_2d": lambda: sampling_grid(2),
        "grid_sampler_3d": lambda: sampling_grid(3),
        "heaviside": lambda: {"values": tensor(stretching(size), x.dtype)},
        "isin": lambda: {each: tensor(None, choice(NUMERIC)) for each in ("elements", "test_elements")},
        "index_reduce": lambda: (lambda y: slices(y, given) | {"self": y})(tensor(size, choice(NUMERIC)))
        | {"reduce": choice(["prod", "mean", "amax", "amin"])},
        "max_unpool2d max_unpool3d": lambda: unpooling(int(name[-2])),
        "narrow": lambda: {"start": torch.tensor(randint(-1, 1))} if isinstance(given["start"], torch.Tensor) else {},
        "native_dropout": lambda: {"train": False},
        "native_dropout_backward": lambda: {"grad_output": finite(size, choice(FLOATS)), "mask": tensor(size, torch.bool)},
        "put": lambda: {"index": torch.tensor(sample(range(x.numel()), x.numel() // 2), dtype=torch.int64), "source": tensor([x.numel() // 2], x.dtype)},
        "resize": lambda: {"self": x.contiguous(), "size": [randint(0, x.numel())], "memory_format": None},
        "rot90": lambda: {"dims": [dim(size), dim(size)]},
        "scatter_reduce": lambda: gathering(x, True) | {"reduce": choice(["sum", "prod", "mean", "amax", "amin"])},
        "sum_to_size": lambda: {"size": stretching(size)},
        "take": lambda: {"index": positions(shape(), x.numel(), -x.numel())},
        "take_along_dim": lambda: {"indices": positions(stretching(size), length)},
        "where": lambda: {"condition": tensor(stretching(size), torch.bool)},
    }
    return pick(makers, name)


def constants(op, given):
    """The floating-point arguments for which PyTorch has no gradient, or may have a wrong one."""
    name = op._schema.name.removeprefix("aten::")
    if name == "mse_loss" and given["self"].shape != given["target"].shape:
        return {"self", "target"}
    if name in ("var", "var_mean", "std") and given.get("dim") == []:
        return {"self"}
    if name.startswith("hardsigmoid") and given["self"].dtype == torch.float64:
        return {"self"}
    if name.endswith("pool2d_backward") or name in ("embedding_dense_backward", "stft"):
        return {"self", "window"} | ({"grad_output"} if given.get("scale_grad_by_freq") else set())
    doubtful = {"cross_entropy_loss": {"weight"}, "scatter": {"src"}, "index_put": {"values"}}
    return {"running_mean", "running_var"} | doubtful.get(name, set())


def result_type(op, given):
    positional = [given[each.name] for each in op._schema.arguments if each.name in given and not each.kwarg_only]
    try:
        return op.overloadpacket(*positional).dtype
    except (IndexError, RuntimeError):
        return torch.float32


def make(op):
    name = op._schema.name.removeprefix("aten::")
    x = tensor(shape(0, 4 if rarely() else 3))
    given = by_type(op, x)
    if given.get("self") is x and x.is_floating_point() and (given.get("dtype") or name == "type_as"):
        given["self"] = finite(size=x.shape, dtype=x.dtype)
    if name == "view_as_complex":
        given["self"] = tensor(shape() + [2], choice(FLOATS))
    functional = name if name.endswith("__") else name.removesuffix("_")
    given |= special(functional, x, given)
    given |= numerical_arguments.special(op, functional, x, given)
    if any(argument.name == "out" for argument in op._schema.arguments):
        given["out"] = torch.empty(0, dtype=result_type(op, given))
    return given
