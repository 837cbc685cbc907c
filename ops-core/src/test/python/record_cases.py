"""Calls PyTorch on random arguments, and prints what it does as cases for ConformanceTest.

    python record_cases.py SCHEMAS [--seed N] [--count N] [--only REGEX] [--family NAME] > cases.jsonl

SCHEMAS is the built-in library's schemas.txt. A case is one line of JSON:

    op, args      the qualified name, and the arguments by name; the rest take their defaults
    results       a value for each return; or "error": true if the call is refused
    view          whether the first result shares the storage of self, where the schema lets it
    grad_result   a gradient of the first result, and
    grads         the gradient of each argument that follows from it

A tensor is {"dtype", "shape", "data"}; with "strides", data is its storage, and otherwise its
elements in row-major order. A complex element is two numbers. Other values that JSON lacks are objects with one key.
"""

import argparse
import json
import math
import random
import re
import warnings

import torch

import arguments
import drawing

UNRECORDED = (
    r"(multinomial|rand|randn|rand_like|randn_like|randperm|empty|empty_like|empty_permuted|empty_strided|new_empty"
    r"|_sample_dirichlet|_standard_gamma|bernoulli_?|binomial|cauchy_|exponential_?|geometric_|log_normal_|normal_?"
    r"|normal_functional|poisson|randint|randint_like|random_|uniform_|_?linalg_svd|linalg_qr"
    r"|sparse_coo_tensor|to_sparse|coalesce|is_coalesced|_nnz|indices|values|to_dense)(\..*)?"
)
# The operators that compute with complex numbers, and a few of those that only move them.
TAKE_COMPLEX = (
    r"(view_as_real|view_as_complex|real|imag|complex|polar|abs|angle|_?conj|conj_physical|resolve_conj|resolve_neg"
    r"|add|sub|rsub|mul|div(?!\..*_mode)|neg|reciprocal|square|addcmul|eq|ne|where|sum|mean|prod|cumsum"
    r"|mm|bmm|mv|dot|matmul|addmm|linear|outer|einsum|to|copy|clone|cat|flip|gather|index|index_put|full_like)_?(\..*)?"
)
# The later results of these are not unique, or are only what PyTorch keeps for its backward pass.
ONLY_FIRST_RESULT = r"batch_norm|embedding_bag|eigh|^_linalg_"
OPTIONAL_DTYPE = r'"(u?int8|int16|b?float16|complex64|complex128)"'
KNOWN_DIFFERENCES = "|".join(
    [
        "complex32",
        r'matrix_exp.*float16"',
        r'trilinear3d.*float16"',
        r'complex(64|128).*"nan"',
        r'(cumsum|prod).*complex(64|128).*"scalar_type":"float',
        r'(clamp|clip|eq|ne|ge|gt|le|lt)_?[."].*"uint8".*"(min|other)":-',
        r'arange.*"start":-.*"uint8"',
        r'cosine_similarity(?=.*"float16")(?=.*"bfloat16")',
    ]
)
FORMATS = {
    torch.contiguous_format: "contiguous",
    torch.preserve_format: "preserve",
    torch.channels_last: "channels_last",
}


def encode(value, keep_strides=False):
    if isinstance(value, torch.Tensor):
        value = value.detach().resolve_conj().resolve_neg()
        encoded = {"dtype": str(value.dtype)[6:], "shape": list(value.shape)}
        if keep_strides and not value.is_contiguous():
            encoded["strides"] = list(value.stride())
            value = value.as_strided([value.untyped_storage().nbytes() // value.itemsize], [1])
        value = torch.view_as_real(value) if value.is_complex() else value
        digits = 12 if value.dtype == torch.float64 else 7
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
        seed = drawing.tensor(result.shape, result.dtype, plain=True)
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
    case["results"] = encode(returns[:1] if re.search(ONLY_FIRST_RESULT, name) else returns)
    if op._schema.is_mutable:
        return case
    if op._schema.returns and op._schema.returns[0].alias_info and tensors_in(result) and "conj" not in name:
        case["view"] = torch._C._is_alias_of(tensors_in(result)[0], given.get("self", given.get("A")))
    # Ours refuse the gradients of complex numbers, and those of halves depend on the order of their roundings.
    return case if re.search(OPTIONAL_DTYPE, json.dumps(case)) else case | gradients(op, given)


def cases_of(name, family, count):
    """Refusals are recorded for the wide dtypes alone, because PyTorch lacks many narrow kernels that we have."""
    wanted = {False: count, True: count // 3 if family == "wide" else 0}
    for _ in range((200 if family == "wide" else 30) * count):
        try:
            case = record(name)
        except (RuntimeError, NotImplementedError):
            continue
        line = json.dumps(case, separators=(",", ":"))
        is_of_family = re.search(OPTIONAL_DTYPE, line) and not re.search(KNOWN_DIFFERENCES, line)
        if wanted["error" in case] > 0 and (family == "wide" or is_of_family):
            wanted["error" in case] -= 1
            yield line
        if wanted[False] == 0:
            return


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("schemas")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=6, help="accepted calls of each overload")
    parser.add_argument("--only", default=".*")
    parser.add_argument("--family", choices=drawing.FAMILIES, help="of dtypes; by default, all in turn")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    with open(options.schemas, encoding="utf-8") as lines:
        names = [line[len("aten::") : line.index("(")] for line in lines]
    for name in names:
        if re.fullmatch(UNRECORDED, name) or not re.fullmatch(options.only, name):
            continue
        # OpCheck holds the out and in-place overloads to the functional one's cases as well.
        is_variant = re.search(r"(?<!_)_(\.|$)|out$", name)
        count = max(1, options.count // 4) if is_variant else options.count
        for family in [options.family] if options.family else drawing.FAMILIES:
            if family != "complex" or re.fullmatch(TAKE_COMPLEX, name):
                random.seed(f"{options.seed} {name}")
                drawing.use_family(family)
                for line in cases_of(name, family, count if family == "wide" else max(1, count // 3)):
                    print(line)


if __name__ == "__main__":
    main()
