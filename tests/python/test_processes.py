"""Forks, the interpreter's exit, Ctrl-C and threads. A hang shows as the timeout of `run_python`."""

import textwrap
import threading

import pytest
from programs import run_python
from worlds import LABELS, PLAIN, assert_same, ring, yard

import oriel

HEADER = """
import gc, os, signal, sys, threading, warnings
import oriel
from worlds import *

renderer, scene = oriel.Renderer(sys.argv[1], validation=True), yard(0)

def draw(on=None):
    return (on or renderer).render(scene, size=(16, 16), outputs=LABELS)

def draw_for_hours():
    renderer.render_batch(scene, ring(4000, (64, 64)), settings={"antialiasing.samples": 1024}, working_bytes=1 << 20)

MINUTES_OF_SHAPES = [{"shape": {"type": "sphere", "segments": 250 + i}} for i in range(300)]
"""


def run(renderer, program):
    return run_python(HEADER + textwrap.dedent(program), renderer.device.uuid)


def test_a_forked_child_can_let_go_of_all_that_it_inherits_and_exit(renderer):
    program = """
        warnings.simplefilter("ignore", DeprecationWarning)
        scene.add(terrain={"size": (16, 16), "noise": {"resolution": 17}})
        result = draw()
        oriel.render(scene, size=(16, 16), outputs="depth", device=sys.argv[1])

        def use():
            try:
                draw()
            except oriel.Error as error:
                assert "fork" in str(error)
            else:
                raise AssertionError("an inherited renderer drew")

        def replace():
            global renderer
            try:
                renderer = oriel.Renderer(sys.argv[1], validation=True)
                assert_same(draw(), result, LABELS)
            except oriel.Error as error:
                assert "fork" in str(error)

        def use_the_shared_renderer():
            try:
                assert_same(oriel.render(scene, size=(16, 16), outputs=LABELS, device=sys.argv[1]), result, LABELS)
            except oriel.Error as error:
                assert "fork" in str(error)

        actions = {
            "exit": lambda: None,
            "close": lambda: renderer.close(),
            "drop": lambda: [globals().pop(name) for name in ("renderer", "result", "scene")],
            "use": use,
            "replace": replace,
            "shared": use_the_shared_renderer,
        }
        for name, action in actions.items():
            if (child := os.fork()) == 0:
                action()
                gc.collect()
                sys.exit(7)
            print(name, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        assert_same(draw(), result, LABELS)
    """
    assert run(renderer, program) == ["exit 7", "close 7", "drop 7", "use 7", "replace 7", "shared 7"]


def test_a_child_that_is_forked_while_a_thread_changes_a_scene_can_use_that_scene(renderer):
    program = """
        warnings.simplefilter("ignore", DeprecationWarning)
        row, poses = scene.add("row", mesh=BOX), np.zeros((20_000, 3))

        def change():
            while True:
                row.set_copies(poses)

        threading.Thread(target=change, daemon=True).start()
        for _ in range(10):
            if (child := os.fork()) == 0:
                scene.find("row").set_copies(poses[:1])
                os._exit(0)
            print(os.waitpid(child, 0)[1])
    """
    assert run(renderer, program) == ["0"] * 10


def test_a_child_that_is_forked_while_a_thread_loads_can_load(renderer):
    program = """
        warnings.simplefilter("ignore", DeprecationWarning)

        def load():
            oriel.Scene.from_dict({"entities": [{"terrain": {"noise": {"resolution": 257}}}]})

        def keep_loading():
            while True:
                load()

        threading.Thread(target=keep_loading, daemon=True).start()
        for _ in range(20):
            if (child := os.fork()) == 0:
                load()
                os._exit(0)
            print(os.waitpid(child, 0)[1])
    """
    assert run(renderer, program) == ["0"] * 20


@pytest.mark.parametrize(
    "work", ["draw()", "draw_for_hours()", "oriel.Scene.from_dict({'entities': MINUTES_OF_SHAPES})", "BOX.sphere()"]
)
def test_the_process_can_end_while_daemon_threads_work(renderer, work):
    program = f"""
        def work():
            while True:
                started.release()
                {work}

        draw()
        started = threading.Semaphore(0)
        for _ in range(2):
            threading.Thread(target=work, daemon=True).start()
            started.acquire()
        threading.Event().wait(0.3)
        print(len(scene.roots))
    """
    assert run(renderer, program) == ["6"]


@pytest.mark.parametrize(
    "work",
    [
        "draw_for_hours()",
        "oriel.Scene.from_dict({'entities': MINUTES_OF_SHAPES})",
        "scene.add(scatter={'genera': MINUTES_OF_SHAPES[:256]})",
    ],
)
def test_ctrl_c_ends_long_work_and_the_renderer_goes_on(renderer, work):
    program = f"""
        before = draw()
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        try:
            signal.setitimer(signal.ITIMER_REAL, 0.5)
            {work}
        except KeyboardInterrupt:
            print("interrupted")
        assert len(scene.roots) == 6
        assert_same(before, draw(), LABELS)
    """
    assert run(renderer, program) == ["interrupted"]


def test_ctrl_c_ends_the_wait_for_another_threads_turn(renderer):
    program = """
        threading.Thread(target=draw_for_hours, daemon=True).start()
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        try:
            signal.setitimer(signal.ITIMER_REAL, 1)
            while True:
                draw()
        except KeyboardInterrupt:
            print("interrupted")
    """
    assert run(renderer, program) == ["interrupted"]


def test_of_two_threads_on_one_renderer_each_gets_only_its_own_errors(renderer):
    scene, cameras = yard(0), ring(2)
    expected = renderer.render_batch(scene, cameras, outputs=LABELS)
    # This limit is met on the render thread, after the batch has been submitted.
    foggy = oriel.Scene.from_dict({"entities": [{"fog": {}}] * 513})
    failures = []

    def fail():
        for _ in range(30):
            try:
                renderer.render_batch(foggy, cameras, settings=PLAIN)
            except oriel.Error as error:
                failures.append(str(error))

    failing = threading.Thread(target=fail)
    failing.start()
    try:
        for _ in range(30):
            assert_same(renderer.render_batch(scene, cameras, outputs=LABELS), expected, LABELS)
    finally:
        failing.join()
    assert ["513 fog volumes" in failure for failure in failures] == [True] * 30
