"""The async rules service. `api.RulesService` is the way in."""
