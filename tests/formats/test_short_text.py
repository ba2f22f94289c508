from sheets.cli.main import main


def test_a_party_tells_its_stash_once(tmp_path, capsys):
    for line in ("samples", "do vex give to=night-shift item=marksman", "text night-shift"):
        capsys.readouterr()
        try:
            main(["--library", str(tmp_path / "library"), *line.split()])
        except SystemExit as stop:
            assert not stop.code
    assert capsys.readouterr().out.count("Stash:") == 1
