"""Draws the tensors, shapes and numbers that arguments are made of."""

import math
from random import choice, randint, random, sample, shuffle

import torch

FLOATS = [torch.float32, torch.float64]
NUMERIC = [torch.int32, torch.int64] + FLOATS * 2
DTYPES = [torch.bool] + NUMERIC
HALVES = [torch.float16, torch.bfloat16]
# For each family of cases, its floating-point dtypes and all of its numeric ones.
FAMILIES = {
    "wide": (list(FLOATS), list(NUMERIC)),
    "narrow": (HALVES, [torch.uint8, torch.int8, torch.int16, torch.int64, torch.float32] + HALVES * 2),
    "complex": (list(FLOATS), [torch.complex64, torch.complex128] * 2 + FLOATS),
}


def use_family(name):
    """Changes the dtypes that later arguments are drawn from."""
    FLOATS[:], NUMERIC[:] = FAMILIES[name]
    DTYPES[:] = [torch.bool] + NUMERIC


def rarely():
    return random() < 0.06


def flag():
    return random() < 0.5


def shape(least=0, most=3):
    return [0 if random() < 0.03 else choice([1, 2, 2, 3, 3]) for _ in range(randint(least, most))]


def sizes(count, least=1, most=3):
    return [randint(least, most) for _ in range(count)]


def tensor(size=None, dtype=None, low=-6, high=6, plain=False, distinct=False):
    """Eighths are exact in every dtype and short to print. Unless plain: odd strides, and NaN."""
    size = list(shape() if size is None else size)
    dtype = dtype or choice(DTYPES)
    order = list(range(len(size)))
    if not plain and random() < 0.3:
        shuffle(order)
    count = math.prod(size)
    if distinct:
        values = sample(range(-count, count), count)
    elif dtype.is_complex:
        values = [complex(randint(low * 8, high * 8), randint(low * 8, high * 8)) / 8 for _ in range(count)]
    elif dtype.is_floating_point:
        values = [randint(low * 8, high * 8) / 8 for _ in range(count)]
        if not plain and count and random() < 0.1:
            values[randint(0, count - 1)] = choice([math.nan, math.inf, -math.inf, 0.0])
    else:
        values = [flag() if dtype == torch.bool else randint(low, high) for _ in range(count)]
    stored = torch.tensor(values, dtype=None if dtype == torch.uint8 else dtype).to(dtype).view([size[dim] for dim in order])
    return stored.permute([order.index(dim) for dim in range(len(size))]).detach()


def finite(size, dtype, low=-2, high=2):
    return tensor(size, dtype, low, high).nan_to_num(1, 1, -1)


def stretching(size):
    return shape() if rarely() else [1 if random() < 0.2 else each for each in size][randint(0, len(size)) if flag() else 0 :]


def dim(size, extra=0):
    count = max(1, len(size) + extra)
    return choice([count, -count - 1]) if rarely() else randint(-count, count - 1)


def dims(size):
    return [dim(size) for _ in range(randint(0, max(1, len(size))))]


def scalar():
    return choice([randint(-3, 3), randint(-3, 3), randint(-24, 24) / 8])


def positions(size, limit, low=0):
    return tensor(size, torch.int64, low, max(low, limit - (not rarely())))


def maybe(value):
    return value if flag() else None


def length_along(size, along):
    """The size of a dimension, or 1 if the shape has no such dimension."""
    return size[along] if isinstance(along, int) and -len(size) <= along < len(size) else 1


def pick(makers, name):
    """Calls the maker whose key lists the name. Without one, no argument needs to change."""
    return next((make() for names, make in makers.items() if name in names.split()), {})
