import re
from importlib.resources import files

from sheets.engine.questions import Decide, Pick, Write
from sheets.web.drawn_classes import QUESTION_LAYOUTS
from sheets.web.static_files import static_files


def test_every_class_of_question_has_a_template():
    asked = {each for cls in (Pick, Decide, Write) for each in (cls, *cls.__subclasses__())}
    assert asked <= QUESTION_LAYOUTS.keys()
    assert all((files("sheets.web") / "templates" / each.template).is_file() for each in QUESTION_LAYOUTS.values())


def test_the_styles_and_scripts_name_the_same_dialogs_as_the_layouts():
    texts = (file.data.decode() for name, file in static_files().items() if name.endswith((".css", ".js")))
    named = set(re.findall(r"\.([a-z]+-dialog)\b", " ".join(texts)))
    assert named == {each.css_class for each in QUESTION_LAYOUTS.values() if each.css_class}
