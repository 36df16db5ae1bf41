"""The job scripts, on a Slurm of two nodes on loopback."""

import getpass
import os
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from harness import ROOT, wait_until

SCRIPTS = ROOT / "examples/slurm"
HOSTS = {"n1": "127.0.0.1", "n2": "127.0.0.2"}
CONFIGURATION = """
ClusterName=clrun
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool-%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd-%n.pid
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SchedulerParameters=batch_sched_delay=0,sched_interval=1
ProctrackType=proctrack/pgid
SlurmdParameters=config_overrides
MpiDefault=none
MailProg=/bin/true
NodeName=n1 NodeHostname=127.0.0.1 NodeAddr=127.0.0.1 Port={ports[1]}
NodeName=n2 NodeHostname=127.0.0.2 NodeAddr=127.0.0.2 Port={ports[2]}
PartitionName=all Nodes=n1,n2 Default=YES
"""


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@pytest.fixture(scope="module")
def cluster():
    """The environment of its clients."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        settings = {"host": "localhost", "user": getpass.getuser(), "folder": folder, "ports": free_ports(3)}
        (folder / "slurm.conf").write_text(CONFIGURATION.format(**settings))
        (folder / "key").write_bytes(os.urandom(64))
        slurm = {"SLURM_CONF": str(folder / "slurm.conf")}

        def start(*command):
            daemon = stack.enter_context(subprocess.Popen(command, env=os.environ | slurm))
            stack.callback(daemon.terminate)

        def states():
            return subprocess.run(["sinfo", "-Nho%T"], env=os.environ | slurm, capture_output=True).stdout.split()

        files = {"socket": "munge.socket", "key-file": "key", "pid-file": "munge.pid", "seed-file": "seed"}
        start("/usr/sbin/munged", "-Ff", *(f"--{flag}={folder / name}" for flag, name in files.items()))
        wait_until((folder / "munge.socket").exists)
        start("/usr/sbin/slurmctld", "-Dc")
        for node, host in HOSTS.items():
            (folder / f"spool-{node}").mkdir()
            # Each node has a host name of its own, as real ones do. An address needs no name service.
            script = f"hostname {host}; exec /usr/sbin/slurmd -DN {node}"
            start("unshare", "-ur" if os.geteuid() else "-u", "sh", "-c", script)
        wait_until(lambda: states() == [b"idle", b"idle"])
        yield slurm


def submit(box, cluster, *arguments):
    environment = box.env | cluster | {"PATH": f"{box.program.parent}:{box.env['PATH']}"}
    subprocess.run(["sbatch", *map(str, arguments)], cwd=box.folder, env=environment, check=True)
    wait_until(lambda: not subprocess.check_output(["squeue", "-h"], env=environment), seconds=120)


def verdicts(report):
    return [
        [(each["id"], each["status"], each["checked"]) for each in device["results"]] for device in report["devices"]
    ]


def test_four_shards_equal_one_run(box, cluster):
    whole = box.run("basic")
    submit(box, cluster, "--array=1-4", SCRIPTS / "shards.sbatch", "basic")
    assert box.run("report", *box.folder.glob("*of4.json"), "--json", "merged.json").code == whole.code == 0
    assert verdicts(box.load("merged.json")) == verdicts(whole.report)


def test_a_fleet(box, cluster):
    submit(box, cluster, "--nodes=2", SCRIPTS / "fleet.sbatch", "basic/ArgIO")
    (merged,) = box.folder.glob("fleet-*.json")
    fleet = box.load(merged.name)
    assert ([device["host"] for device in fleet["devices"]], fleet["summary"]["pass"]) == ([*HOSTS.values()], 4)
