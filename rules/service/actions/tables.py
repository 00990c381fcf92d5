"""What the buttons and menus about a GM's own tables can ask for."""

from rules.service.actions import Action


class ShowTable(Action, name="table"): ...


class RemoveTable(Action, name="table-remove", style="danger"):
    table: str


class PickTable(Action, name="table-pick"):
    draft: int


class PlaceTable(Action, name="table-where"):
    draft: int
    table: int


class TimeTable(Action, name="table-when"):
    draft: int
    table: int


class UseTables(Action, name="tables-use", style="primary"):
    draft: int


class DropTables(Action, name="tables-drop"):
    draft: int
