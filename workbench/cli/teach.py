"""`workbench teach`: a course as a page without code."""

from .launch.browser import opened_in_browser
from .options import Lessons, Tweaks
from .plumbing import NoBrowser, Port, remark


def teach(
    tweaks: Tweaks,
    lessons: Lessons = None,
    no_browser: NoBrowser = False,
    port: Port = None,
) -> None:
    """Serve the lessons as a page without code."""
    from workbench.teach.lessons.course import course_of, load_course

    from .launch.server import free_port
    from .launch.voila import serving_course

    rules = tweaks.rules()
    # A faulty course is refused here, where its message can be read.
    _ = load_course(lessons, rules.game) if lessons else course_of(rules.game)
    with serving_course(rules, lessons, free_port(port)) as (url, process):
        print(f"The course is at {url}", flush=True)
        remark("Press Ctrl-C to stop.")
        with opened_in_browser(None if no_browser else url):
            process.wait()
