"""What the buttons and menus about maps can ask for."""

from rules.service.actions import Action


class ShowChart(Action, name="map"): ...


class PinNote(Action, name="map-pin"): ...


class ShowMap(Action, name="gm-map"): ...


class ShowWholeMap(Action, name="map-whole"): ...


class NewRegion(Action, name="map-new"): ...


class SendMap(Action, name="map-send"): ...


class JoinMap(Action, name="map-join"): ...


class DownloadMap(Action, name="map-file"): ...


class ShareChart(Action, name="map-share"): ...


class EditHex(Action, name="map-hex"): ...


class ShowPreview(Action, name="map-preview"):
    preview: int


class UseMap(Action, name="map-use", style="primary"):
    preview: int


class FlipMap(Action, name="map-flip"):
    preview: int


class TeachWord(Action, name="map-word"):
    preview: int
    # A digest of the word, which may be too long for an id.
    word: str
