"""Writes the files that the tests of dev.opsmith.io read and reproduce.

    python write_files.py ../resources/dev/opsmith/io
"""

import pathlib
import sys

import huggingface_hub
import numpy
import safetensors.torch
import torch

folder = pathlib.Path(sys.argv[1])
values = numpy.array([[0, 1, 2], [3, 100, -5]])

for code in "b1 i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8 c8 c16".split():
    numpy.save(folder / f"{code}.npy", values.astype(code))
numpy.save(folder / "big-endian.npy", values.astype(">f4"))
numpy.save(folder / "fortran.npy", numpy.asfortranarray(values.astype("f4")))
numpy.save(folder / "scalar.npy", numpy.float32(2.5))
numpy.save(folder / "empty.npy", numpy.zeros((0, 3), "f4"))
numpy.save(folder / "halves.npy", numpy.array([6e-8, -0.0, 65504, 0.333, numpy.inf, numpy.nan], "f2"))
numpy.save(folder / "structured.npy", numpy.zeros(1, [("a", "f4")]))
numpy.save(folder / "objects.npy", numpy.array([None]))
for version in (2, 3):
    with open(folder / f"version{version}.npy", "wb") as file:
        numpy.lib.format.write_array(file, values.astype("f4"), (version, 0))

tensor = torch.from_numpy(values)
own = {str(each)[6:]: tensor.to(each).clone() for each in (torch.bool, torch.int32, torch.int64, torch.float32, torch.float64)}
own |= {"empty": torch.zeros(0, 2), 'größe "<1>"': torch.tensor(2.5)}
safetensors.torch.save_file(own, folder / "own.safetensors", {"format": "pt"})
narrow = {str(each)[6:]: tensor.to(each) for each in (torch.int8, torch.int16, torch.float16, torch.bfloat16)}
safetensors.torch.save_file(narrow, folder / "narrow.safetensors")
every = "bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 complex64".split()
safetensors.torch.save_file({name: tensor.to(getattr(torch, name)).clone() for name in every}, folder / "every.safetensors")

arrays = {"x": values.astype("f4"), "größe": values.astype("i1"), "layer/bias": numpy.asfortranarray(values.astype("f8"))}
numpy.savez(folder / "plain.npz", values, **arrays)
numpy.savez_compressed(folder / "compressed.npz", values, **arrays)
state = {"a.weight": tensor.float(), "a.bias": tensor.float(), "b.weight": tensor.double()}
(folder / "sharded").mkdir(exist_ok=True)
huggingface_hub.save_torch_state_dict(state, folder / "sharded", max_shard_size=48)
