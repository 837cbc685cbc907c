"""Prints the special functions as mpmath computes them, for SpecialFunctionsTest.

    python record_special.py > ops-core/src/test/resources/dev/opsmith/aten/special.csv
"""

import mpmath as mp

mp.mp.dps = 50
ARGUMENTS = [0.03125, 0.875, 3.5, 7.25, 11.5, 19, 27.5, 45, 300]
ANY_SIGN = {
    "digamma": mp.digamma,
    "lgamma": lambda x: mp.log(abs(mp.gamma(x))),
    "erfc": mp.erfc,
    "special_airy_ai": mp.airyai,
    "special_bessel_j0": mp.j0,
    "special_bessel_j1": mp.j1,
    "special_erfcx": lambda x: mp.erfc(x) * mp.exp(x * x),
    "special_i0e": lambda x: mp.besseli(0, x) * mp.exp(-abs(x)),
    "special_i1": lambda x: mp.besseli(1, x),
    "special_log_ndtr": lambda x: mp.log(mp.ncdf(x)) if x < 0 else mp.log1p(-mp.ncdf(-x)),
    "special_spherical_bessel_j0": mp.sinc,
}
POSITIVE = {
    "special_bessel_y0": lambda x: mp.bessely(0, x),
    "special_bessel_y1": lambda x: mp.bessely(1, x),
    "special_modified_bessel_k0": lambda x: mp.besselk(0, x),
    "special_scaled_modified_bessel_k1": lambda x: mp.besselk(1, x) * mp.exp(x),
}

for name, function in (ANY_SIGN | POSITIVE).items():
    for x in ARGUMENTS + ([-each - 0.25 for each in ARGUMENTS] if name in ANY_SIGN else []):
        value = float(function(mp.mpf(x)))
        if 1e-300 < abs(value) < 1e300:
            print(f"{name},{x},{value}")
