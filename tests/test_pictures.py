"""Finding fonts from pictures, drawn here by Pillow's own hinted and kerned renderer."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from matplotlib import cbook, font_manager
from PIL import Image, ImageDraw, ImageFont

from hypfont import FontIndex, HypfontError, Picture
from hypfont.app.cli import main
from hypfont.glyphs.pictures import MAX_PIXELS

FILES = {
    name: font_manager.findfont(name)
    for name in ["DejaVu Sans:bold", "DejaVu Serif", "DejaVu Sans Mono", "STIXGeneral:italic"]
}
SERIF, ITALIC = FILES["DejaVu Serif"], FILES["STIXGeneral:italic"]


@pytest.fixture(scope="module")
def index():
    others = map(font_manager.findfont, ["DejaVu Sans", "STIXGeneral", "cmr10", "cmss10", "cmtt10"])
    return FontIndex.build([*FILES.values(), *others], progress=False)


def drawn(font=SERIF, text="Morning Bakery", ink="black", paper="white", size=48, mode="RGB"):
    image = Image.new(mode, (640, 260), paper)
    ImageDraw.Draw(image).multiline_text((70, 60), text, ink, ImageFont.truetype(font, size))
    return image


def saved(image, path, **options):
    image.save(path, **options)
    return path


@pytest.mark.parametrize("font", FILES.values())
def test_a_picture_finds_its_own_font(index, tmp_path, font):
    assert index.similar(saved(drawn(font), tmp_path / "a.png"))[0].path == font


def on_a_button():
    image = Image.new("RGB", (800, 400), "white")
    ImageDraw.Draw(image).rounded_rectangle((60, 50, 740, 350), 40, "navy")
    image.paste(drawn(ink="white", paper="navy").crop((40, 30, 600, 160)), (120, 130))
    return image


def framed():
    image = drawn()
    ImageDraw.Draw(image).rectangle((30, 30, 610, 170), outline="black", width=4)
    return image


def unevenly_lit():
    light = np.linspace(0.45, 1, 640)[None, :, None]
    noise = np.random.default_rng(0).normal(0, 4, (260, 640, 3))
    return Image.fromarray((np.asarray(drawn()) * light + noise).clip(0, 255).astype(np.uint8))


KINDS = {
    "light on dark.png": lambda: drawn(ink="gold", paper="navy"),
    "red on green.png": lambda: drawn(ink=(220, 40, 40), paper=(30, 140, 40)),
    "tilted.jpg": lambda: drawn().rotate(7, Image.Resampling.BICUBIC, fillcolor="white"),
    "lines.webp": lambda: drawn(text="Fresh bread\nevery day, only\nTOP QUALITY", size=40),
    "capitals.JPEG": lambda: drawn(text="GRAND HOTEL"),
    "small.png": lambda: drawn(size=24),
    "huge.jpg": lambda: drawn().resize((5120, 2080), Image.Resampling.BICUBIC),
    "tight.png": lambda: drawn().crop((68, 64, 470, 120)),
    "white on nothing.png": lambda: drawn(ink="white", paper=(255, 255, 255, 0), mode="RGBA"),
    "black on nothing.png": lambda: drawn(paper=(0, 0, 0, 0), mode="RGBA"),
    "palette.png": lambda: drawn().quantize(16),
    "16 bits.png": lambda: Image.fromarray(np.asarray(drawn().convert("L"), np.uint16) * 257),
    "cmyk.jpg": lambda: drawn().convert("CMYK"),
    "button.png": on_a_button,
    "framed.png": framed,
    "photo.jpg": unevenly_lit,
}


@pytest.mark.parametrize("name", KINDS)
def test_pictures_as_people_have_them(index, tmp_path, name):
    assert index.similar(saved(KINDS[name](), tmp_path / name))[0].path == SERIF


def test_a_phones_photo_is_turned_as_it_is_shown_whatever_its_name(index, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be shown a quarter turn clockwise
    file = saved(drawn().rotate(90, expand=True), tmp_path / "IMG_1", format="JPEG", exif=exif)
    assert index.similar(file)[0].path == SERIF


@pytest.fixture
def poster(tmp_path):
    """A large line in one font over a smaller one in another."""
    image = Image.new("RGB", (640, 520), "white")
    image.paste(drawn(size=60))
    image.paste(drawn(ITALIC, "Open every Sunday", size=44), (0, 260))
    return saved(image, tmp_path / "poster.png")


def test_the_main_line_leads_and_a_crop_picks_another(index, poster):
    assert index.similar(poster)[0].path == SERIF
    assert index.similar(Picture(poster, crop=(0, 260, 640, 520)))[0].path == ITALIC


def test_the_commands_take_a_crop_and_the_sheet_shows_the_source(poster, tmp_path, capsys):
    assert not main(["describe", str(poster), "--crop", "0,260,640,520", "--json"])
    (found,) = json.loads(capsys.readouterr().out)
    assert "italic" in [x["tag"] for x in found["tags"]] and found["path"] == str(poster)
    black = saved(drawn(ink="white", paper="black"), tmp_path / "black.png")
    assert not main(["similar", str(black), "--top", "1", "--png", str(tmp_path / "sheet.png")])
    sheet = np.asarray(Image.open(tmp_path / "sheet.png").convert("L"))
    assert (sheet < 20).sum() > 20_000  # the picture's black paper
    assert main(["similar", "Lato", "--crop", "0,0,9,9"])
    assert main(["similar", str(poster), "--crop", "0,0,9"])


def test_words_steer_from_a_picture_and_the_results_can_be_kept(catalogue, tmp_path):
    file = saved(drawn(), tmp_path / "a.png")
    plain, bolder = (catalogue.similar(file, words) for words in ("", "bolder"))
    strokes = [np.mean([hit.entry.stroke for hit in hits]) for hits in (plain, bolder)]
    assert strokes[1] > 1.2 * strokes[0]
    assert pickle.loads(pickle.dumps(plain)).examples[0].face.picture.path == file


def test_a_better_known_look_alike_does_not_hide_the_font_in_a_picture(index, tmp_path):
    contents = index.contents
    row = [face.path for face in contents.faces].index(SERIF)
    face = contents.faces[row]
    encoded = contents.encoded.take([row, row, row])
    encoded.points[1] += np.random.default_rng(0).normal(0, 0.008, encoded.points.shape[1])
    faces = [face, face._replace(family="Lora"), face._replace(family="A Copy")]
    three = FontIndex(replace(contents, faces=faces, encoded=encoded))
    assert [hit.family for hit in three.search("serif")] == ["Lora"]
    hits = three.similar(saved(drawn(), tmp_path / "a.png"))
    assert sorted(len(hit.alike) for hit in hits) == [0, 1]


def disc():
    image = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(image).ellipse((100, 50, 300, 250), "red")
    return image


NO_TEXT = {
    "blank": lambda: Image.new("RGB", (300, 200), "white"),
    "one pixel": lambda: Image.new("RGB", (1, 1)),
    "clear": lambda: Image.new("RGBA", (50, 50)),
    "gradient": lambda: Image.linear_gradient("L"),
    "noise": lambda: Image.effect_noise((400, 200), 60),
    "disc": disc,
    "portrait": lambda: Image.open(cbook.get_sample_data("grace_hopper.jpg")),
}


@pytest.mark.parametrize("name", NO_TEXT)
def test_a_picture_with_no_text_is_refused(index, tmp_path, name):
    with pytest.raises(HypfontError, match="a.png: no line of text") as refusal:
        index.similar(saved(NO_TEXT[name](), tmp_path / "a.png"))
    assert refusal.value.code == "no-text"


def test_other_refusals_name_their_cause(index, tmp_path):
    good = saved(drawn(), tmp_path / "good.png")
    (tmp_path / "cut.png").write_bytes(good.read_bytes()[:900])
    causes = [
        (saved(Image.new("1", (MAX_PIXELS // 1000 + 1, 1000)), tmp_path / "l.png"), "too-large"),
        (tmp_path / "cut.png", "damaged"),
        (saved(drawn(), tmp_path / "other.gif"), "damaged"),
        ("missing.png", "unreachable"),
        (Picture(good, (0, 0, 641, 10)), "bad-crop"),
        (Picture(good, (50, 0, 20, 10)), "bad-crop"),
    ]
    for picture, code in causes:
        with pytest.raises(HypfontError) as refusal:
            index.describe(picture)
        assert code in refusal.value.code
