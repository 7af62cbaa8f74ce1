import errno
import os
import stat
import subprocess
import sys

import pytest

from workbench.treebank.atomic import SaveError, write_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.conllu"
    path.write_bytes(b"old")
    return path


def run_in_child(folder, setup):
    """Save over old.conllu in a process that `setup` has limited, and return what it printed."""
    script = (
        "import os, resource, pathlib\n"
        "from workbench.treebank.atomic import SaveError, write_atomically\n"
        f"{setup}\n"
        "try: write_atomically(pathlib.Path('old.conllu'), b'new' * 1000)\n"
        "except SaveError as error: print(error)"
    )
    return subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True, text=True).stdout


def test_replaces_the_content_and_leaves_nothing_else(old):
    write_atomically(old, b"one ", b"two")
    assert old.read_bytes() == b"one two"
    assert list(old.parent.iterdir()) == [old]


@posix_only
def test_keeps_permissions_and_symbolic_links(old):
    old.chmod(0o640)
    link = old.with_name("link.conllu")
    link.symlink_to(old.name)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert old.read_bytes() == b"new"
    assert stat.S_IMODE(old.stat().st_mode) == 0o640


def test_a_full_disk_leaves_the_old_file_whole(old, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match=r"old\.conllu: not written: No space left on device\. Free some"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


@posix_only
def test_a_write_that_the_system_cuts_short_leaves_the_old_file_whole(old):
    said = run_in_child(old.parent, "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))")
    assert "Free some space" in said
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


@posix_only
def test_a_read_only_folder_is_named_as_the_cause(old):
    old.chmod(0o666)
    old.parent.chmod(0o555)
    # Root may write anywhere, so the child gives that up.
    said = run_in_child(old.parent, "os.getuid() or os.setuid(65534)")
    old.parent.chmod(0o755)
    assert "Permission denied. Save it in another folder" in said
    assert old.read_bytes() == b"old"


def test_a_write_protected_file_is_not_replaced(old):
    old.chmod(0o444)
    with pytest.raises(SaveError, match="read-only"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"


def test_what_a_killed_save_left_is_cleared_by_a_later_one(old):
    abandoned, in_use = (old.with_name(f".old.conllu.{tag}.workbench-tmp") for tag in "12")
    abandoned.touch()
    in_use.touch()
    os.utime(abandoned, (0, 0))
    write_atomically(old, b"new")
    assert set(old.parent.iterdir()) == {old, in_use}


def test_a_missing_folder_is_named_as_the_cause(tmp_path):
    with pytest.raises(SaveError, match="folder does not exist"):
        write_atomically(tmp_path / "gone" / "new.conllu", b"new")


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, b"new")
    assert os.read(reader, 10) == b"new"
    assert pipe.is_fifo()
    os.close(reader)


def block_renames(monkeypatch, times):
    refusals, replace = iter(range(times)), os.replace

    def blocked(source, target):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", blocked)
    monkeypatch.setattr("time.sleep", lambda _: None)


def test_a_rename_that_is_blocked_for_a_moment_is_retried(old, monkeypatch):
    block_renames(monkeypatch, 3)
    write_atomically(old, b"new")
    assert old.read_bytes() == b"new"


def test_a_rename_that_stays_blocked_names_the_cause_and_leaves_the_old_file(old, monkeypatch):
    block_renames(monkeypatch, 100)
    with pytest.raises(SaveError, match="Close it in other programs"):
        write_atomically(old, b"new")
    assert (old.read_bytes(), list(old.parent.glob(".old*"))) == (b"old", [])


@posix_only
def test_the_file_is_synced_before_the_rename_and_its_folder_after(old, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, old.read_bytes())))
    write_atomically(old, b"new")
    assert synced == [(old.stat().st_ino, b"old"), (old.parent.stat().st_ino, b"new")]
