import warnings

import pytest
import specification
from stand_in import serving


@pytest.fixture
def lichess():
    with serving() as stand_in:
        yield stand_in
    if specification.FOLDER.is_dir():
        specification.check(stand_in)
    else:
        warnings.warn("SKIPPED the check against Lichess's OpenAPI description: XINGHUA_CORPUS lacks it", stacklevel=1)
