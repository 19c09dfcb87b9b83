"""What a column holds, going by its heading."""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    ID = auto()  # a number, a login or an e-mail address
    BOT = auto()  # a name that was chosen to be shown
    PERSON = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    ROLE = auto()
    STATUS = auto()
    TIME = auto()  # of a form's response


class Meaning(NamedTuple):
    kind: Kind
    rank: int  # among the columns of one kind, the lowest is used
    exact: bool  # the whole heading is a known one


def _known(kind: Kind, keys: str) -> list[tuple[Kind, re.Pattern[str], bool]]:
    return [(kind, re.compile(key), True) for key in keys.split()]


def _mentions(kind: Kind, *words: str) -> list[tuple[Kind, re.Pattern[str], bool]]:
    """A heading, such as a form's question, that has one of each of these sets of words."""
    return [(kind, re.compile("".join(rf"(?=.*\b(?:{each})\b)" for each in words)), False)]


_NAME = "name|named|call|called|nom|nombre|naam|nome"
_EMAIL = "e ?mail\\d?|mail|courriel|correo"

# Best first. Rosters are sent again and must keep their labels, so add ids only at the end.
_RULES = [
    *_known(Kind.ID, "label studentid studentnumber id email emailaddress username login"),
    *_known(Kind.ID, "identifier sid sis(user)?id orgdefinedid idnumber uin uniqueuserid"),
    *_known(Kind.ID, "(student|candidate|registration|roll|matric(ulation)?)(no|num|nr|number)"),
    *_known(Kind.ID, "matrikel(nummer|nr)? matrnr idnummer student(en)?nummer matricul[ae] dni"),
    *_known(Kind.ID, "n(umero|o)?(de?)?(etudiant|identification|estudiante|id|matricula)"),
    *_known(Kind.ID, "(canvas)?userid (sis)?loginid netid uid eid upn userprincipalname"),
    *_known(Kind.ID, "(recipient|student)?e?mail(s|addresses|adresse|adres)? courriel"),
    *_known(Kind.ID, "adresse(de)?(courriel|e?mail) (direccionde)?correo(electronico)?"),
    *_known(Kind.ID, "benutzername anmeldename identifiant nomdutilisateur (nombrede)?usuario"),
    *_known(Kind.BOT, "botname bot"),
    *_mentions(Kind.BOT, "bots?|agent|robot", _NAME),
    *_mentions(Kind.BOT, "leaderboard|standings|scoreboard|public", _NAME),
    *_known(Kind.BOT, "teamname team"),
    *_mentions(Kind.BOT, "team|equipe|equipo|screen", _NAME),
    *_mentions(Kind.BOT, "botname|alias|pseudonyme?|pseudo"),
    *_mentions(Kind.ID, "student|university|campus|school", "id|number"),
    *_mentions(Kind.ID, _EMAIL),
    *_mentions(Kind.ID, "net ?id|user ?name|login|matrikelnummer|id"),
    *_known(Kind.PERSON, "realname name fullname student studentname displayname sortablename"),
    *_known(Kind.PERSON, "names students participant learner nom(complet)? nombre(completo)?"),
    *_known(Kind.PERSON, "vollstandigername naam nome etudiant estudiante alumno"),
    *_known(Kind.FIRST_NAME, "firstname givenname forename first vorname prenom voornaam"),
    *_known(Kind.LAST_NAME, "lastname surname familyname last nachname familienname achternaam"),
    *_known(Kind.LAST_NAME, "nomdefamille apellidos? cognome"),
    *_mentions(Kind.PERSON, "first", "last", "name"),
    *_mentions(Kind.FIRST_NAME, "first|given", "name"),
    *_mentions(Kind.LAST_NAME, "last|family", "name"),
    *_mentions(Kind.PERSON, "your|full|student|preferred|display", "name"),
    *_known(Kind.PERSON, r"name\d"),
    *_known(Kind.ROLE, "(course|user|site)?roles? rollen? rol (user|member|enroll?ment)?type"),
    *_known(Kind.STATUS, "(enroll?ment|registration|student)?(status|state) statut estado"),
    *_known(Kind.STATUS, "availability active enrolled dropped withdrawn responsetype"),
    *_known(Kind.TIME, "timestamp zeitstempel horodateur marcatemporal submitted(at|on)?"),
    *_known(Kind.TIME, "(completion|submission)(time|date) recordeddate"),
    *_known(Kind.TIME, "fertigstellungszeit heuredefin horadefinalizacion"),
]
# "Section ID" and "Parent's e-mail" do not identify the student, and "Last login" is no login.
_OF_ANOTHER = re.compile(
    r"\b(section|group|course|class|term|assignment|submission|response|import|question|quiz|"
    r"team id|bot id|parent|guardian|teacher|instructor|advis[eo]r|tutor|partner|teammate|"
    r"members?|phone|file|last (login|access)|date|score|points|grade)s?\b"
)
# "Team captain's name" and "Your name, not your bot's" ask for a person's, which is never shown.
_OF_A_PERSON = re.compile(
    r"\b(full|real|legal|preferred|first|last|given|family|student|captain|leader|members?|not"
    r"|author|owner|your name)\b"
)


def words_of(text: str) -> str:
    """Lower-case words, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text[:200].casefold())
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", bare))


def key_of(text: str) -> str:
    return words_of(text).replace(" ", "")


def is_about_another(heading: str) -> bool:
    # What follows a question, as in "E-mail (the one you use in class)", only explains it.
    return bool(_OF_ANOTHER.search(words_of(re.split(r"[(?]", heading)[0])))


def meaning_of(heading: str) -> Meaning | None:
    if not heading or re.match(r"\S+@|\{", heading):
        return None
    words, key, another = words_of(heading), key_of(heading), is_about_another(heading)
    for exact_only in (True, False):
        for rank, (kind, pattern, exact) in enumerate(_RULES):
            if exact != exact_only or (another and not exact and kind is not Kind.BOT):
                continue
            if kind is Kind.BOT and not exact and _OF_A_PERSON.search(words):
                continue
            if pattern.fullmatch(key) if exact else pattern.match(words):
                return Meaning(kind, rank, exact)
    return None
