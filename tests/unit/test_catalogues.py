import shutil

from tools.site import ROOT, catalogues
from tools.site.bundles import read_bundles


def test_every_message_is_translated():
    assert list(catalogues.faults()) == []


def test_a_missing_or_mismatched_translation_is_found(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "locales", tmp_path / "locales")
    core = tmp_path / "locales/ru/core.po"
    text = core.read_text("utf-8").replace('"Ход белых"', '""').replace("ход {number}", "ход {n}")
    core.write_text(text, "utf-8")
    rules = tmp_path / "locales/ru/rules.po"
    rules.write_text(rules.read_text("utf-8").replace('"Ничьи"', '"Ничья"'), "utf-8")
    monkeypatch.setattr(catalogues, "ROOT", tmp_path)
    assert [fault.split(": ", 1)[1] for fault in catalogues.faults()] == [
        "translated otherwise in another bundle: 'Draws'",
        "not translated: 'White to move'",
        "other placeholders than the source: 'move {number}'",
    ]


def test_every_file_of_the_app_is_in_a_bundle():
    package = ROOT / "py/shashki"
    shipped = {path for bundle in read_bundles().values() for path in bundle.files}
    left_out = {path.relative_to(package).parts[0] for path in set(package.rglob("*.py")) - shipped}
    assert left_out == {"cli", "__main__.py"}


def test_a_sentence_inside_an_f_string_is_found(tmp_path):
    (source := tmp_path / "screen.py").write_text("""title = f"{_('Hidden')}: {count}"\n""")
    assert catalogues._messages(source) == {("", ("Hidden",))}
