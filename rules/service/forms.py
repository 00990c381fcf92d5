"""What a command shows when it is given no phrase."""

from rules.core.phrases import Vocabulary
from rules.core.text import strong
from rules.service.answers import Card


def form_card(title: str, vocabulary: Vocabulary, *current: object, label: str = "Now") -> Card:
    now = [f"{strong(label)}: {vocabulary.describe(*current) or 'nothing set'}", ""]
    accepts = [f"• {text}" for text in vocabulary.accepts()]
    return Card(title, [*(now if current else []), strong("Terms, with commas between"), *accepts])
