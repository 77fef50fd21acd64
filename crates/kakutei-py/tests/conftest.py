import pytest
from distributed import LocalCluster


@pytest.fixture(scope="session")
def cluster():
    """Two worker processes on loopback. One that dies is replaced."""
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as cluster:
        yield cluster


@pytest.fixture
def address(cluster):
    return cluster.scheduler_address
