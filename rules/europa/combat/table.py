"""The cells of the combat table, and the rows of an armor chart."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field

from rules.core.data import Data
from rules.core.prose import listing


class Code(StrEnum):
    AE = "AE"
    AH = "AH"
    AS = "AS"
    EX = "EX"
    HX = "HX"
    DR = "DR"
    DH = "DH"
    DE = "DE"
    DA = "DA"


MEANINGS = {
    Code.AE: "The attackers are eliminated",
    Code.AH: "The attackers lose half their strength, and stay",
    Code.AS: "The attack is stopped",
    Code.EX: "The weaker side is eliminated, and the other loses as much",
    Code.HX: "The weaker side is eliminated, and the other loses half as much",
    Code.DR: "The defenders retreat",
    Code.DH: "The defenders lose half their strength, and retreat",
    Code.DE: "The defenders are eliminated",
    Code.DA: "The defenders are annihilated, leaving no cadre",
}


class Reading(NamedTuple):
    """A cell taken apart: one star is attacker attrition, and two are defender attrition.

    >>> Reading.of("DR**").code, Reading.of("DR**").defender_attrition
    (<Code.DR: 'DR'>, True)
    """

    code: Code
    attacker_attrition: bool
    defender_attrition: bool

    @classmethod
    def of(cls, cell: str) -> Self:
        letters, stars = cell[:2], cell[2:]
        if letters not in set(Code) or stars not in ("", "*", "**"):
            codes = listing(Code, "or")
            raise ValueError(f"{cell} is no combat result; use {codes}, with up to two stars")
        return cls(Code(letters), stars == "*", stars == "**")


def _readable(cell: str) -> str:
    Reading.of(cell)
    return cell


Cell = Annotated[str, AfterValidator(_readable)]


class ArmorRow(Data):
    """The modifiers for a side of which at least `share` is capable."""

    share: str = Field(pattern=r"^1(/[1-9]\d?)?$")
    aeca: int = Field(ge=0, le=9)
    aecd: int = Field(ge=-9, le=0)
    atec: int = Field(ge=-9, le=0)

    @property
    def least(self) -> Fraction:
        return Fraction(self.share)


def _rising(rows: tuple[ArmorRow, ...]) -> tuple[ArmorRow, ...]:
    shares = [row.least for row in rows]
    if shares != sorted(set(shares)):
        raise ValueError(f"the shares {listing(row.share for row in rows)} should rise")
    return rows


ArmorChart = Annotated[tuple[ArmorRow, ...], AfterValidator(_rising)]
