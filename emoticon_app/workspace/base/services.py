"""What every model is built on."""

from dataclasses import dataclass

from emoticon_app.workspace.base.engine_client import EngineClient
from emoticon_app.workspace.base.history import History
from emoticon_app.workspace.base.jobs import Jobs
from emoticon_app.workspace.base.user import User


@dataclass(frozen=True)
class Services:
    engine: EngineClient
    history: History
    jobs: Jobs
    user: User
