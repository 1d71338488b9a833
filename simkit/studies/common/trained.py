"""A result that comes with a learned player, which is saved beside it."""

from typing import ClassVar

from simkit.inputs.policies import POLICY_FILE


class WithAPlayer:
    _text_names: ClassVar[tuple[str, ...]] = (POLICY_FILE,)
    _player: str | None = None  # the text of its file, which is too long for the summary

    def _texts(self) -> dict[str, str]:
        return {POLICY_FILE: self._player} if self._player else {}
