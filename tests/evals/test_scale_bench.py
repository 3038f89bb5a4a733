import json


def test_the_scale_benchmark_runs(cli):
    status, out, _ = cli("bench", "scale", "--quick", "--json")
    one, two = json.loads(out)["runs"]
    assert (status, one["megabytes"] > 0) == (0, True)
    assert json.loads(out)["speedup"] == one["seconds"] / two["seconds"]
