"""Asks before the face model is downloaded."""

from collections.abc import Callable

from emoticon_app.vision.model import QUESTION, download_model, find_model
from emoticon_app.workspace.base.services import Services


def with_face_model(services: Services, then: Callable[[], object]) -> None:
    if find_model():
        then()
    else:
        services.user.ask.choice(QUESTION, "Download")
        services.jobs.start("Downloading the face model", download_model, lambda _: then())
