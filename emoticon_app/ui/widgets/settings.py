"""What the window remembers about itself."""

from PySide6.QtCore import QSettings

from emoticon_app.files import settings_folder


def window_settings() -> QSettings:
    settings = QSettings(str(settings_folder() / "window.ini"), QSettings.Format.IniFormat)
    if not settings.contains("version"):
        settings.setValue("version", 1)
    return settings
