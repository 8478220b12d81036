def test_a_line_of_an_unknown_kind_is_not_passed_over(cli, elsewhere, save, tmp_path):
    cli.take(save("note.txt", "I row."))
    cli.run("export", "--out", tmp_path / "out")
    text = (tmp_path / "out" / "oogway.jsonl").read_text()
    damaged = save("bad.jsonl", text.replace('"turn_versions"', '"Turn_versions"'))

    assert "lines are missing" in elsewhere.refused("import", damaged, "--yes")
