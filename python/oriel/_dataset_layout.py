"""Where a dataset's pictures lie, and which files its readers need beside them."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

from ._masks import Masks
from ._renderer import Renderer
from ._survey import Sighting

if TYPE_CHECKING:
    from ._dataset_folder import DatasetFolder
    from ._dataset_sample import MadeSample


class LabelledView(NamedTuple):
    """A view that has been drawn. Instances whose visible share is too small are not in it.

    Attributes:
        classes: The class id of each instance in `masks` that is not a crowd.
        sightings: One for each instance, seen or not, if the dataset describes instances.
    """

    masks: Masks
    classes: Mapping[int, int]
    sightings: Sequence[Sighting]
    depths: NDArray[Any] | None


# Returns the content of a sample's further files, by their paths. None stands for one that has been written already.
LabelEncoder: TypeAlias = Callable[[Sequence[LabelledView]], Mapping[str, bytes | None]]


class Layout:
    """Oriel's own layout, which the others change."""

    # The outputs that the layout needs, and that it keeps in folders of its own choice.
    own_outputs: tuple[str, ...] = ()

    def describe(self) -> dict[str, Any]:
        """Returns the layout's keys for dataset.json."""
        return {"layout": "oriel"}

    def picture_stem(self, output: str, index: int, view: int) -> str:
        """Returns a picture's path within the dataset, without its suffix."""
        return f"{output}/{index:06}_{view}"

    def prepare(self, sample: "MadeSample", folder: "DatasetFolder", renderer: Renderer) -> LabelEncoder:
        """Takes what the layout needs of a sample's scene. The result may be called on any thread."""
        return lambda views: {}

    def final_files(self, folder: "DatasetFolder") -> dict[str, str]:
        """Returns the text of the files that describe a complete dataset, by their paths."""
        return {}
