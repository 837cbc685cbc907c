"""The arguments of linear algebra, Fourier transforms, statistics and special functions that have to fit each other."""

import math
from random import choice, randint, sample

import torch

from drawing import FLOATS, NUMERIC, finite, flag, length_along, maybe, pick, positions, shape, sizes, stretching, tensor


def matrices(is_square=True, batch=None):
    """Well-conditioned matrices, so that every sound method gets nearly the same digits."""
    rows, columns = sizes(2, 2)
    size = [*(sizes(randint(0, 1), 1, 2) if batch is None else batch), rows, rows if is_square else columns]
    x = finite(size, choice(FLOATS), -1, 1)
    return x + (torch.eye(*size[-2:]) * torch.arange(4, 4 + 3 * rows, 3)[:, None]).to(x.dtype)


def symmetric():
    x = matrices()
    return x + x.mT


def right_side(a, is_left=True):
    return finite([*a.shape[:-2], *([a.shape[-1], 2] if is_left else [2, a.shape[-1]])], a.dtype)


def system(given):
    a = matrices()
    b = right_side(a, given.get("left", True))
    factors, pivots = torch.linalg.lu_factor(a.flip(-2))
    return {"A": a, "input2": a, "B": b, "self": a if "B" in given else b, "LU": factors, "pivots": pivots}


def first(x):
    return {"self": x, "A": x, "input": x}


def transform(name, given):
    x = finite(sizes(randint(2, 3), 2, 5), choice(FLOATS))
    takes_complex = name in ("_fft_c2c", "_fft_c2r") or (not any(each in name for each in ("_rfft", "ihfft", "r2c")) and flag())
    along = sorted(sample(range(x.dim()), 2))
    return {
        "self": torch.complex(x, finite(x.shape, x.dtype)) if takes_complex else x,
        "n": maybe(randint(1, 7)),
        "s": maybe(sizes(2, 2, 4)),
        "dim": along[0] if isinstance(given.get("dim", 0), int) and name[-1] == "t" and "shift" not in name else along,
        "norm": choice([None, "forward", "backward", "ortho"]),
        "normalization": randint(0, 2),
        "last_dim_size": 2 * x.shape[along[-1]] - randint(1, 2),
    }


def short_time():
    dtype, width = choice(FLOATS), randint(3, 6)
    length = randint(2, width)
    made = {"n_fft": width, "hop_length": randint(1, 3), "win_length": length, "window": maybe(finite([length], dtype))}
    return made | {"self": finite([*sizes(randint(0, 1), 1, 2), 9], dtype), "return_complex": flag(), "align_to_window": None, "pad_mode": "reflect"}


def spaced(given):
    ends = {name: finite([], torch.float32) for name in ("start", "end") if isinstance(given[name], torch.Tensor)}
    return ends | {"dtype": maybe(choice(FLOATS)), "base": choice([2.0, 10.0])}


def edges(count, dtype):
    return (torch.tensor(sorted(sample(range(-12, 12), count))) / 4).to(dtype)


def histogram(name, given):
    dtype, has_columns = choice(FLOATS), name == "histogramdd"
    x = tensor([5, 2] if has_columns else [6], dtype, distinct=True) / 4 + 1 / 64
    bins = {"int": randint(1, 4), "Tensor": edges(3, dtype), "List[int]": sizes(2), "List[Tensor]": [edges(3, dtype), edges(2, dtype)]}
    return {"self": x, "bins": bins[given], "range": None, "weight": maybe(finite(x.shape[:1], dtype, 1, 2))}


def slopes(kinds):
    x = finite(sizes(2, 3, 4), choice(FLOATS))
    spacing = {"List[number]": [0.5, 2], "List[Tensor]": [edges(each, x.dtype) for each in x.shape]}
    along = [0, 1] if kinds["dim"] == "List[int]" else None
    return {"self": x, "spacing": spacing.get(kinds["spacing"], 0.5), "dim": along, "edge_order": randint(1, 2)}


def searching():
    dtype = choice(FLOATS)
    return {"sorted_sequence": edges(4, dtype), "boundaries": edges(4, dtype), "side": None, "sorter": None}


def pair(*names, size=None):
    size, dtype = size or sizes(2, 2), choice(FLOATS)
    return {name: finite(size, dtype) for name in names}


def sums_of_products(**shapes):
    dtype = choice(FLOATS)
    return {name: finite(size, dtype) for name, size in shapes.items()}


def special(op, name, x, given):
    """Each maker may offer more arguments than an overload has. The schema picks among them."""
    kinds = {each.name: str(each.real_type).replace("SymInt", "int") for each in op._schema.arguments}
    size = list(x.shape)
    unequal = tensor(size, choice(NUMERIC), distinct=True)
    transforms = [f"fft_{kind}{rank}" for kind in ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft") for rank in ("", "2", "n")]
    makers = {
        "_cdist_forward cdist": lambda: sums_of_products(x1=[2, 3], x2=[3, 3]) | {"p": choice([0.0, 1.0, 2.0, 3.0, math.inf]), "compute_mode": None},
        "_grouped_mm": lambda: {"self": finite([3, 4], torch.float32).contiguous(), "mat2": finite([2, 4, 4], torch.float32).contiguous()}
        | {"offs": torch.tensor([randint(0, 3), 3], dtype=torch.int32), "bias": None, "out_dtype": None},
        "_linalg_check_errors": lambda: {"info": torch.tensor(randint(0, 1), dtype=torch.int32), "api_name": "linalg.inv", "is_matrix": True},
        "_linalg_det _linalg_slogdet det inverse linalg_det linalg_inv linalg_inv_ex linalg_matrix_power linalg_slogdet logdet": lambda: first(matrices()),
        "_linalg_eigh linalg_eigh linalg_eigvalsh cholesky linalg_cholesky linalg_cholesky_ex": lambda: first(symmetric()) | {"UPLO": choice("LU")},
        "_linalg_solve_ex cholesky_solve linalg_lu_solve linalg_solve linalg_solve_ex linalg_solve_triangular triangular_solve": lambda: system(given),
        "_pdist_forward pdist": lambda: {"self": tensor([3, 2], choice(FLOATS), distinct=True).contiguous(), "p": choice([1.0, 2.0, 3.0])},
        "addbmm": lambda: sums_of_products(self=[3], batch1=[2, 2, 1], batch2=[2, 1, 3]),
        "addmv": lambda: sums_of_products(self=stretching([2]), mat=[2, 3], vec=[3]),
        "addr": lambda: sums_of_products(self=stretching([2, 3]), vec1=[2], vec2=[3]),
        "bilinear": lambda: sums_of_products(input1=[2, 2], input2=[2, 3], weight=[2, 2, 3], bias=[2]),
        "bincount": lambda: {"self": positions([5], 4), "weights": maybe(finite([5], choice(FLOATS)))},
        "bucketize searchsorted": searching,
        "cholesky_inverse": lambda: first(matrices()),
        "corrcoef cov": lambda: {"self": tensor([2, 4], FLOATS[1], distinct=True), "correction": randint(0, 1)}
        | {"fweights": maybe(positions([4], 3, 1)), "aweights": maybe(finite([4], FLOATS[1], 1, 2))},
        "cross linalg_cross": lambda: pair("self", "other", size=[2, 3]),
        "cumulative_trapezoid trapezoid trapz": lambda: pair("y", "x"),
        " ".join([*transforms, "_fft_c2c _fft_c2r _fft_r2c fft_fftshift fft_ifftshift"]): lambda: transform(name, given),
        "fft_fftfreq fft_rfftfreq hamming_window hann_window": lambda: {"dtype": maybe(choice(FLOATS))},
        "gradient": lambda: slopes(kinds),
        "histogram histogramdd": lambda: histogram(name, kinds["bins"]),
        "histc": lambda: histogram(name, "int"),
        "igamma igammac special_gammainc special_gammaincc special_zeta": lambda: {each: value + 3.25 for each, value in pair("self", "other").items()},
        "kthvalue median mode nanmedian": lambda: {"self": unequal, "k": randint(1, max(1, length_along(size, given.get("dim", -1))))},
        "linalg_cond linalg_matrix_norm linalg_norm": lambda: first(matrices(batch=[]))
        | {"p": choice([None, 1, -2]), "ord": choice(["fro", "nuc"] if kinds.get("ord") == "str" else [1, -1, 2, -2, math.inf]), "dim": [-2, -1], "dtype": None},
        "linalg_lu linalg_lu_factor linalg_lu_factor_ex": lambda: {"A": matrices(False).flip(-2), "pivot": True},
        "linalg_matrix_exp matrix_exp": lambda: first(matrices() / 8),
        "linalg_matrix_rank linalg_pinv linalg_svdvals pinverse": lambda: first(matrices(False))
        | {"atol": None, "rtol": None, "hermitian": False, "driver": None, "rcond": 1 / 1024},
        "linalg_multi_dot": lambda: {"tensors": list(sums_of_products(a=[2, 3], b=[3, 1], c=[1, 2]).values())},
        "linalg_tensorinv": lambda: first(matrices(batch=[])) | {"ind": 1},
        "linalg_tensorsolve": lambda: (lambda a: {"self": a, "other": finite(a.shape[:1], a.dtype), "dims": None})(matrices(batch=[])),
        "linalg_vecdot": lambda: pair("x", "y"),
        "linspace logspace": lambda: spaced(given),
        "lu_unpack": lambda: dict(zip(["LU_data", "LU_pivots"], torch.linalg.lu_factor(matrices(False).flip(-2)))) | {"unpack_data": True, "unpack_pivots": True},
        "mvlgamma": lambda: {"self": finite(shape(), choice(FLOATS), 2, 5), "p": randint(1, 3)},
        "nanquantile quantile": lambda: {"self": unequal.to(FLOATS[0]), "interpolation": choice(["linear", "lower", "higher", "midpoint", "nearest"])}
        | {"q": 0.3125 if kinds["q"] == "float" else torch.tensor(choice([0.6875, [0.0625, 0.3125]]), dtype=FLOATS[0])},
        "pairwise_distance": lambda: pair("x1", "x2") | {"p": choice([1.0, 2.0, 3.0])},
        "ldexp": lambda: {"other": positions(stretching(size), 4, 0)},
        "polygamma special_polygamma": lambda: {"self": finite(size, choice(FLOATS), -3, 5) + 1 / 16},
        "special_bessel_j0 special_bessel_j1 special_bessel_y0 special_bessel_y1": lambda: {"self": tensor(size, choice(FLOATS), -4, 4)},
        name if "polynomial" in name else "": lambda: {"x": finite(size, choice(FLOATS)), "n": positions(stretching(size), 9, -1)},
        "std_mean var_mean": lambda: {"self": finite(size, x.dtype)},
        "stft": short_time,
        "linalg_diagonal": lambda: {"A": tensor([2, 3, 4], x.dtype), "dim1": choice([0, -1]), "dim2": 1},
        "tensordot": lambda: sums_of_products(self=[2, 3], other=[3, 1, 2]) | choice([{"dims_self": [1], "dims_other": [0]}, {"dims_self": [0, 1], "dims_other": [-1, 0]}]),
        "vdot": lambda: pair("self", "other", size=[3]),
    }
    return {each: value for each, value in pick(makers, name).items() if each in kinds}
