"""--scheduler, on a Dask cluster that is started here on loopback."""

import json
import os

import pytest
from distributed import LocalCluster

from groundo.parallel import parallel_map


@pytest.fixture(scope="module")
def scheduler():
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        yield cluster.scheduler_address


def test_a_cluster_gives_the_same_bytes(cli, scheduler, tmp_path):
    texts = [f"Ida has {n} pears. She eats 2. How many pears does Ida have?" for n in range(12)]
    (tmp_path / "p.json").write_text(json.dumps([*texts, None]))
    arguments = "solve", "--input", tmp_path / "p.json", "--json"
    assert cli(*arguments, "--scheduler", scheduler)[:2] == cli(*arguments)[:2]


def test_a_killed_worker_loses_no_item(scheduler, tmp_path):
    def double(number):
        if number == 70 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)
        return 2 * number

    assert list(parallel_map(double, range(150), scheduler=scheduler)) == list(range(0, 300, 2))
    assert (tmp_path / "died").exists()
