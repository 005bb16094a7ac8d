"""Who is asking, and the guarantee that each request counts once."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.casino.place import Place
from bot.ids import Offer
from bot.store import clicks
from bot.store.transaction import Transaction
from game import BlackjackError
from game.words import Phrase


class RefusedError(BlackjackError):
    """The request cannot be granted. Its maker is told why, and offered what they can do."""

    def __init__(self, why: Phrase, *offers: Offer) -> None:
        super().__init__(why)
        self.why, self.offers = why, offers


class ThreadRights(NamedTuple):
    """The bot's, here."""

    possible: bool = True  # in this kind of channel
    public: bool = True
    private: bool = True
    speak: bool = True


@dataclass(frozen=True, slots=True)
class Request:
    id: int
    now_ms: int
    place: Place
    user_id: int
    name: str = ""
    handle: str = ""  # the account name, drawn when the font lacks the display name
    message_id: int | None = None  # of the table whose button was clicked
    in_public: bool = False  # whether everyone can see the message that was clicked
    parent_id: int | None = None  # of a thread
    in_private_thread: bool = False
    category_id: int | None = None
    role_ids: tuple[int, ...] = ()
    manages_server: bool = False
    moderates: bool = False
    may_speak: bool = True
    can_attach: bool = True
    bot_lacks: Phrase | None = None  # the name of a permission that it needs here
    thread_rights: ThreadRights = ThreadRights()  # noqa: RUF009
    locale: str = "en-US"
    decimal_comma: bool = False


def count_once(tx: Transaction, request: Request, *, as_staff: bool = False) -> None:
    """Record the request with whatever else this transaction does, unless it is a repeat.

    Until the transaction ends, the same user's other requests wait, in any server. Staff lock the
    member that they act on instead, or two who acted on each other would deadlock.
    """
    locked = request.id if as_staff else request.user_id  # the first is nobody's
    clicks.record(tx, request.id, locked, request.now_ms)
