"""The microphone's settings, and lip sync for the take's sound."""

from dataclasses import replace
from operator import attrgetter
from typing import Any

from emoticon_app.errors import EmoticonError
from emoticon_app.offline.frames import Progress
from emoticon_app.offline.lip_sync import accent_layer, speech_layer, with_lip_sync
from emoticon_app.sound.microphone import Voice
from emoticon_app.speech.languages import ENGLISH, is_english, languages
from emoticon_app.takes.take import Layer, Sound, Take
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.show.open_show import OpenShow
from emoticon_app.workspace.takes.editor import Editor

_ANOTHER = "und"


class Speech:
    def __init__(self, show: OpenShow, editor: Editor, console: Console) -> None:
        self._show, self._editor, self.console = show, editor, console
        self.voice_changed, self.take_changed = show.changed, editor.selection.changed
        self.language, self.accents = ENGLISH, True  # for sound files
        self.languages = {ENGLISH: "English", _ANOTHER: "Another, by the sound alone"}
        self._no_languages = ""
        self._notes: list[str] = []
        self._typed = ""  # before there is a take

    @property
    def voice(self) -> Voice:
        return self._show.now.voice

    @property
    def transcript(self) -> str:
        return take.transcript if (take := self._editor.takes.take) else self._typed

    @property
    def note(self) -> str:
        """Why the lips follow the sound alone, if that was not asked for."""
        text = self._no_languages if self.language == _ANOTHER else " ".join(self._notes)
        return text[:1].upper() + text[1:]

    def look_for_languages(self) -> None:
        try:
            found, self._no_languages = sorted(languages(), key=attrgetter("name")), ""
        except EmoticonError as error:
            found, self._no_languages = [], str(error)
        self.languages |= {each.code: each.name for each in found if not is_english(each.code)}

    def change_voice(self, **changes: Any) -> None:
        self._show.change("Change the microphone", voice=self.voice.changed(**changes))

    def set_transcript(self, text: str) -> None:
        if not (take := self._editor.takes.take):
            self._typed = text
        elif text != take.transcript:
            self._editor.apply("Transcript", replace(take, transcript=text), continuing=True)

    def with_typed_transcript(self, take: Take) -> Take:
        typed, self._typed = self._typed, ""
        return replace(take, transcript=typed) if typed and not take.transcript else take

    def lip_sync(self) -> None:
        language, accents, partner = self.language, self.accents, bool(self.console.role)
        notes = self._notes = []

        heard: dict[tuple[Sound, str], list[Layer]] = {}  # so that another edit meanwhile does not mean listening again

        def spoken(take: Take, progress: Progress) -> Take:
            if not (sound := take.sound):
                raise EmoticonError("This take has no sound. Load some, or record with the microphone on.")
            text = "" if language == _ANOTHER else take.transcript.strip()
            if (sound, text) not in heard:
                lips = speech_layer(
                    sound, text, language=language, partner=partner, progress=progress, warn=notes.append
                )
                heard[sound, text] = (
                    [lips, accent_layer(sound, partner=partner, progress=progress)] if accents else [lips]
                )
            return with_lip_sync(take, heard[sound, text], partner=partner)

        self._editor.apply_slowly(self._editor.takes.required(), "Lip sync", spoken)
