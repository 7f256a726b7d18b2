"""Putting the app together."""

from datetime import timedelta

from flask import Flask
from flask_wtf import CSRFProtect

from webapp import resources
from webapp.features.accounts import cookie, stale_pages
from webapp.features.accounts import views as accounts
from webapp.features.browsing import views as browsing
from webapp.features.classes import stocking
from webapp.features.classes.views import (
    password_resets,
    student,
    teach_assignments,
    teach_classes,
    teach_corrections,
    teach_mending,
    teach_next_term,
    teach_papers,
    teach_questions,
    teach_reports,
    teach_roster,
    teach_staff,
    teach_students,
)
from webapp.features.editor import pictures, tools
from webapp.features.editor import views as editor
from webapp.features.exams import background as exam_chores
from webapp.features.exams import mock_views, sitting_views
from webapp.features.home import views as home
from webapp.features.learn import views as learn
from webapp.features.library.library import Library
from webapp.features.lti import background
from webapp.features.lti.views import launching, teach_course
from webapp.features.past_papers import views as past_papers
from webapp.features.practice import views as practice
from webapp.features.progress import mistake_views, mock_bookmarks
from webapp.features.progress import views as progress
from webapp.features.teach import views as teach
from webapp.features.worksheets import views as worksheets
from webapp.platform import chores
from webapp.platform.migrations import open_database
from webapp.platform.settings import Settings
from webapp.platform.storage.in_use import mark_served
from webapp.platform.storage.secret_key import secret_key
from webapp.platform.traffic import Traffic
from webapp.platform.web import errors, logs, proxies, responses, shortcuts, static_files, templating
from webapp.platform.web.sessions import Sessions
from webapp.subjects.bank import Bank

BLUEPRINTS = (
    accounts.blueprint,
    browsing.blueprint,
    student.blueprint,
    errors.blueprint,
    home.blueprint,
    launching.blueprint,
    learn.blueprint,
    mock_views.blueprint,
    sitting_views.blueprint,
    past_papers.blueprint,
    practice.blueprint,
    worksheets.blueprint,
    progress.blueprint,
    mistake_views.blueprint,
    mock_bookmarks.blueprint,
    teach.blueprint,
    teach_assignments.blueprint,
    teach_classes.blueprint,
    teach_corrections.blueprint,
    teach_course.blueprint,
    teach_mending.blueprint,
    teach_next_term.blueprint,
    teach_questions.blueprint,
    teach_papers.any_templates,
    teach_papers.of_assignment,
    teach_reports.blueprint,
    teach_roster.blueprint,
    teach_staff.blueprint,
    password_resets.blueprint,
    teach_students.blueprint,
    editor.blueprint,
    tools.blueprint,
    pictures.blueprint,
)
REQUEST_BYTES = 64_000
"""A view that takes more raises `request.max_content_length` in its blueprint's `url_value_preprocessor`."""


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    database = open_database(settings.database_url())
    mark_served(database)
    app = Flask(__name__, template_folder=resources.TEMPLATES, static_folder=resources.STATIC)
    app.jinja_environment = templating.PageEnvironment
    app.url_map.strict_slashes = False  # People type /mock/ as well as /mock.
    with database.write() as connection:
        app.secret_key = secret_key(connection)
    app.config.update(
        MAX_CONTENT_LENGTH=REQUEST_BYTES,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # The longest that browsers keep a cookie.
        SESSION_COOKIE_NAME="bayesdrill",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,  # A question may stay open overnight.
        WTF_CSRF_SSL_STRICT=False,  # The token is proof enough, and some browsers send no referrer.
    )
    app.extensions.update(database=database, bank=Bank(settings.banks), library=Library(), traffic=Traffic())
    app.extensions["sign_in_vouched_for"] = cookie.sign_in_vouched_for
    app.session_interface = Sessions(app)
    logs.install(app)
    shortcuts.install(app)
    proxies.install(app, settings)
    static_files.install(app)
    templating.install(app)
    app.after_request(responses.finish)
    app.register_blueprint(stale_pages.blueprint)  # Before the CSRF check, which would offer the form again.
    CSRFProtect(app).exempt(launching.blueprint)  # Its forms come from a platform, or carry a signed pass.
    for chore in background.CHORES:
        chores.add(app, chore)
    chores.add(app, stocking.chore())
    exam_chores.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
