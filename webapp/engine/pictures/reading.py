"""From whatever file an author has to one small WebP, upright, on white, and with no metadata.

Every stored attempt holds its own copy, so that it never depends on a template or on another table.
Pillow is imported where it is used, since most servers never meet a picture.
"""

import io
import warnings
from typing import TYPE_CHECKING, Any, NamedTuple

from webapp.engine import limits
from webapp.engine.pictures import svg
from webapp.engine.pictures.refusal import BadPicture

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
_SIDES = (limits.PICTURE_SIDE, 1_000, 800, 640)
_ENCODINGS: tuple[dict[str, Any], ...] = ({"lossless": True}, {"quality": 80}, {"quality": 50})
_TURNS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}
"""What undoes each of EXIF's orientations."""
_METADATA = {"exif", "xmp", "icc_profile"}
_CONVERT = "Save it as PNG or JPEG, or take a screenshot of it."
_CROP = "Crop it to the figure, or save it smaller."


class Kept(NamedTuple):
    width: int
    height: int
    webp: bytes


def kept(content: bytes) -> Kept:
    """Raises BadPicture. What it has returned once comes through unchanged, so copies lose nothing."""
    from PIL import Image

    if len(content) > limits.PICTURE_FILE_BYTES:
        raise BadPicture(f"is over {limits.PICTURE_FILE_BYTES:,} bytes. {_CROP}")
    if svg.is_svg(content):
        content = svg.as_png(content)
    image = _opened(content)
    if _is_kept(image, content):
        return Kept(*image.size, content)
    image = _on_white(image)
    if len(image.getcolors(1) or ()) == 1:
        raise BadPicture("is blank when it is shown on white. Save it with a background.")
    for side in _SIDES:
        smaller = image.copy()
        smaller.thumbnail((side, side), Image.Resampling.LANCZOS)
        for encoding in _ENCODINGS:
            smaller.save(written := io.BytesIO(), "WEBP", **encoding)
            if written.tell() <= limits.PICTURE_BYTES:
                return Kept(*smaller.size, written.getvalue())
    raise BadPicture(f"has too much fine detail to be kept in {limits.PICTURE_BYTES:,} bytes. {_CROP}")


def _opened(content: bytes) -> "Image":
    from PIL import Image, UnidentifiedImageError

    too_large = BadPicture(f"has over {limits.PICTURE_PIXELS:,} pixels. {_CROP}")
    try:
        # Pillow warns of damaged metadata, which is dropped anyway, and of sizes that are refused here.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=_FORMATS)
            image.draft(None, (limits.PICTURE_SIDE, limits.PICTURE_SIDE))  # A JPEG can be read smaller.
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise too_large
            image.load()
            return _upright(image)
    except UnidentifiedImageError:
        raise BadPicture(f"{_what_it_is(content)}. {_CONVERT}") from None
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise BadPicture("is damaged or cut short. Save it again.") from None


def _upright(image: "Image") -> "Image":
    """ImageOps.exif_transpose also writes the other tags out again, and fails on an odd one."""
    from PIL import ExifTags, Image

    try:
        turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except IndexError:  # The tag is there, but holds no value.
        return image
    return image.transpose(Image.Transpose[turn]) if turn else image


def _what_it_is(content: bytes) -> str:
    if content[4:8] == b"ftyp":
        return "is a HEIC or AVIF file, which cannot be read"
    return "is a PDF" if content.startswith(b"%PDF") else "is not a PNG, JPEG, SVG, GIF or WebP picture"


def _is_kept(image: "Image", content: bytes) -> bool:
    return (
        (image.format, image.mode) == ("WEBP", "RGB")
        and len(content) <= limits.PICTURE_BYTES
        and max(image.size) <= limits.PICTURE_SIDE
        and not _METADATA & image.info.keys()
        and not getattr(image, "is_animated", False)
    )


def _on_white(image: "Image") -> "Image":
    """Black lines on a clear ground would vanish from a dark page."""
    from PIL import Image

    if image.mode.startswith("I"):  # Converting 16 bits of grey to 8 would turn all but black to white.
        image = image.point(lambda grey: grey / 257)
    clear = image.convert("RGBA")
    white = Image.new("RGB", image.size, "white")
    white.paste(clear, mask=clear)
    white.thumbnail((limits.PICTURE_SIDE, limits.PICTURE_SIDE), Image.Resampling.LANCZOS)
    return white
