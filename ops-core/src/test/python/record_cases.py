"""Calls PyTorch on random arguments, and prints what it does as cases for ConformanceTest.

    python record_cases.py SCHEMAS [--seed N] [--count N] [--only REGEX] > cases.jsonl

SCHEMAS is the built-in library's schemas.txt. A case is one line of JSON:

    op, args      the qualified name, and the arguments by name; the rest take their defaults
    results       a value for each return; or "error": true if the call is refused
    view          whether the first result shares the storage of self, where the schema lets it
    grad_result   a gradient of the first result, and
    grads         the gradient of each argument that follows from it

A tensor is {"dtype", "shape", "data"}; with "strides", data is its storage, and otherwise its
elements in row-major order. Other values that JSON lacks are objects with one key.
"""

import argparse
import json
import math
import random
import re
import warnings

import torch

import arguments

UNRECORDED = (
    r"(multinomial|rand|randn|rand_like|randn_like|randperm|empty|empty_like|empty_permuted|empty_strided|new_empty"
    r"|sparse_coo_tensor|to_sparse|coalesce|is_coalesced|_nnz|indices|values|to_dense)(\..*)?"
)
FORMATS = {
    torch.contiguous_format: "contiguous",
    torch.preserve_format: "preserve",
    torch.channels_last: "channels_last",
}


def encode(value, keep_strides=False):
    if isinstance(value, torch.Tensor):
        value = value.detach()
        encoded = {"dtype": str(value.dtype)[6:], "shape": list(value.shape)}
        if keep_strides and not value.is_contiguous():
            encoded["strides"] = list(value.stride())
            value = value.as_strided([value.untyped_storage().nbytes() // value.itemsize], [1])
        digits = 7 if value.dtype == torch.float32 else 12
        return encoded | {"data": [element(each, digits) for each in value.flatten().tolist()]}
    if isinstance(value, (list, tuple)):
        return [encode(each, keep_strides) for each in value]
    if isinstance(value, torch.dtype):
        return {"scalar_type": str(value)[6:]}
    if isinstance(value, torch.memory_format):
        return {"memory_format": FORMATS[value]}
    if isinstance(value, torch.device):
        return {"device": str(value)}
    if isinstance(value, float) and not math.isfinite(value):
        return {"float": str(value)}
    return value


def element(value, digits):
    if not isinstance(value, float):
        return value
    return float(f"{value:.{digits}g}") if math.isfinite(value) else str(value)


def call(op, given):
    positional = []
    for argument in op._schema.arguments:
        if not argument.kwarg_only and argument.name == "self":
            names = [each.name for each in op._schema.arguments]
            positional = names[: names.index("self") + 1]
    keywords = {name: value for name, value in given.items() if name not in positional}
    return op(*[given[name] for name in positional], **keywords)


def tensors_in(value):
    values = value if isinstance(value, (list, tuple)) else [value]
    return [each for each in values if isinstance(each, torch.Tensor)]


def gradients(op, given):
    """The gradient of each floating-point argument, where PyTorch has a finite one."""
    leaves = {
        name: value
        for name, value in given.items()
        if tensors_in(value)
        and all(each.is_floating_point() for each in tensors_in(value))
        and name not in arguments.constants(op, given)
    }
    for value in leaves.values():
        for each in tensors_in(value):
            each.requires_grad_()
    try:
        result = call(op, given)
        result = result[0] if isinstance(result, tuple) else result
        seed = arguments.tensor(result.shape, result.dtype, plain=True)
        result.backward(seed)
    except (RuntimeError, AttributeError, TypeError):
        return {}
    grads = {
        name: [each.grad for each in value] if isinstance(value, list) else value.grad
        for name, value in leaves.items()
        if all(each.grad is not None for each in tensors_in(value))
    }
    everything = [result] + [each for value in [*leaves.values(), *grads.values()] for each in tensors_in(value)]
    # A gradient that passed through float32 is not as exact as a float64 one is held to be.
    is_rounded = any(each.itemsize > result.itemsize for each in everything)
    if not grads or is_rounded or not all(each.isfinite().all() for each in everything):
        return {}
    return {"grad_result": encode(seed), "grads": {name: encode(grad) for name, grad in grads.items()}}


def record(name):
    base, _, overload = name.partition(".")
    op = getattr(getattr(torch.ops.aten, base), overload or "default")
    given = arguments.make(op)
    case = {"op": f"aten::{name}", "args": {key: encode(value, True) for key, value in given.items()}}
    try:
        result = call(op, given)
    except (RuntimeError, IndexError, ValueError, TypeError):
        return case | {"error": True}
    returns = [] if result is None else list(result) if isinstance(result, tuple) else [result]
    case["results"] = encode(returns[:1] if "batch_norm" in name else returns)
    if op._schema.is_mutable:
        return case
    if op._schema.returns and op._schema.returns[0].alias_info and tensors_in(result):
        case["view"] = torch._C._is_alias_of(tensors_in(result)[0], given["self"])
    return case | gradients(op, given)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("schemas")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=6, help="accepted calls of each overload")
    parser.add_argument("--only", default=".*")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    with open(options.schemas, encoding="utf-8") as lines:
        names = [line[len("aten::") : line.index("(")] for line in lines]
    for name in names:
        if re.fullmatch(UNRECORDED, name) or not re.fullmatch(options.only, name):
            continue
        random.seed(f"{options.seed} {name}")
        # OpCheck holds the out and in-place overloads to the functional one's cases as well.
        is_variant = re.search(r"(?<!_)_(\.|$)|out$", name)
        count = max(1, options.count // 4) if is_variant else options.count
        wanted = {False: count, True: count // 3}
        for _ in range(200 * count):
            case = record(name)
            if wanted["error" in case] > 0:
                wanted["error" in case] -= 1
                print(json.dumps(case, separators=(",", ":")))
            if wanted[False] == 0:
                break


if __name__ == "__main__":
    main()
