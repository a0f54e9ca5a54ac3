"""Names for array types. Widths are stated because WebAssembly's default is 32 bits."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Bools: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Keys: TypeAlias = NDArray[np.uint64]
