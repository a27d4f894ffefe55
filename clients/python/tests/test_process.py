"""The child process: its death, its end, and callers that are interrupted, forked or threaded."""

import gc
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

import typewell

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture
def project():
    with typewell.open_project(files={"a.py": "x = [1]"}) as opened:
        yield opened


def pid_of(project):
    return project._connection._process._child.pid


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def wait_for_end(pid):
    deadline = time.monotonic() + 60
    while is_running(pid):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def type_of_x(project):
    return project.resolve_name("a.x").type


@pytest.mark.parametrize("is_noticed_first", [True, False])
def test_it_survives_the_childs_death_with_its_overlays(project, is_noticed_first):
    project.set_overlay("a.py", "x = {''}")
    project.set_overlay("b.py", "")
    project.remove_overlay("/project/b.py")
    held, pid = type_of_x(project), pid_of(project)
    os.kill(pid, signal.SIGKILL if is_noticed_first else signal.SIGSTOP)
    with ThreadPoolExecutor() as pool:
        if is_noticed_first:
            wait_for_end(pid)
        answer = pool.submit(type_of_x, project)
        if not is_noticed_first:
            assert wait([answer], 0.2).not_done
            os.kill(pid, signal.SIGKILL)
        assert answer.result().text == "set[str]"
    assert project.resolve_import("b") is None
    with pytest.raises(typewell.StaleTypeError, match="restart"):
        project.members_of(held)


def test_a_child_that_keeps_dying_is_reported_with_its_last_words(project, tmp_path, monkeypatch):
    (tmp_path / "die.cjs").write_text("console.error('out of luck'); process.exit(7)")
    with monkeypatch.context() as patch:
        patch.setenv("NODE_OPTIONS", f"--require {tmp_path}/die.cjs")
        os.kill(pid_of(project), signal.SIGKILL)
        with pytest.raises(typewell.ProcessError, match="with status 7\nout of luck"):
            project.files()
    assert type_of_x(project).text == "list[int]"


def test_an_interrupted_question_does_not_answer_the_next(project):
    def interrupt(*_):
        raise KeyboardInterrupt

    pid, previous = pid_of(project), signal.signal(signal.SIGALRM, interrupt)
    os.kill(pid, signal.SIGSTOP)
    signal.setitimer(signal.ITIMER_REAL, 0.5)
    with pytest.raises(KeyboardInterrupt):
        project.files()
    signal.signal(signal.SIGALRM, previous)
    assert not is_running(pid)
    assert type_of_x(project).text == "list[int]"


def test_closing_ends_the_child(project):
    pid, held = pid_of(project), type_of_x(project)
    project.close()
    assert not Path(f"/proc/{pid}").exists()
    assert held.arguments[0].text == "int"
    with pytest.raises(typewell.InvalidArgumentError, match="closed"):
        project.files()


def test_forgetting_the_project_ends_the_child():
    pid = pid_of(typewell.open_project(files={}))
    gc.collect()
    assert not is_running(pid)


@pytest.mark.parametrize("ending", ["pass", "raise SystemError", "os.kill(os.getpid(), 9)"])
def test_the_child_ends_with_python(ending):
    code = f"""
import os, typewell
project = typewell.open_project(files={{}})
print(project._connection._process._child.pid, flush=True)
{ending}"""
    wait_for_end(int(subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).stdout))


def test_a_fork_has_a_child_of_its_own():
    code = """
import os, typewell
with typewell.open_project(files={"a.py": "x = [1]"}) as project:
    held = project.resolve_name("a.x").type
    if os.fork() == 0:
        print(project.resolve_name("a.x").type)
    else:
        os.wait()
        print(project.is_assignable(held, held))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "list[int]\nTrue\n"


def test_threads_take_turns(project):
    names = ["int", "str", "bytes", "float"] * 25
    with ThreadPoolExecutor(4) as pool:
        assert [symbol.name for symbol in pool.map(project.resolve_name, names)] == names


def test_python_dash_m_is_the_command():
    result = subprocess.run([sys.executable, "-m", "typewell", "absent"], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr.split()[:3]) == (2, ["typewell:", "unknown", "command"])


def test_the_command_loads_little_and_the_library_needs_no_libcst():
    code = "import sys; old = set(sys.modules); import _typewell; _typewell.command(); print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(loaded) <= {
        "_typewell",
        "importlib",
        "importlib.machinery",
        "importlib._bootstrap",
        "importlib._bootstrap_external",
        "warnings",
    }
    subprocess.check_call([sys.executable, "-c", "import sys, typewell; assert 'libcst' not in sys.modules"])
