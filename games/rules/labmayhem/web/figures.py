"""The parts from which card art is put together, as SVG on a canvas of 100 by 70.

`{a}` is the figure's colour and `{b}` its trim. Outlines are inherited.
"""

# An outline is easier to follow on one line.
# ruff: noqa: E501

INK = "#241d1a"
WHITE = "#fffaf0"


def path(outline: str, fill: str = "none") -> str:
    return f'<path d="{outline}" fill="{fill}"/>'


def disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius}" fill="{fill}"/>'


def paired(left: str) -> str:
    return f'{left}<g transform="matrix(-1 0 0 1 100 0)">{left}</g>'


_EYE = disc(43, 35, 4.5, WHITE) + disc(44, 35, 1.2, INK)
EYES = (
    paired(_EYE),
    paired(_EYE + path("M37 28l11 4")),
    paired(disc(43, 35, 1.8, INK)),
    paired(path("M38 34h10a5 5 0 0 1-10 0z", WHITE) + disc(44, 36, 0.8, INK)),
    paired(disc(43, 35, 6.5, "{b}") + disc(43, 35, 3.2, WHITE)),
    disc(50, 34, 7.5, WHITE) + disc(50, 34, 2.5, INK),
    disc(42, 35, 5.5, WHITE) + disc(43, 35, 1.5, INK) + disc(57, 35, 1.6, INK),
)
MOUTHS = (
    path("M44 45q6 5 12 0"),
    path("M42 44h16q-1 7-8 7t-8-7z", WHITE),
    path("M41 45h18") + paired(path("M43 45l2 5 2-5z", WHITE)),
    path("M42 47l4-2 4 2 4-2 4 2"),
    disc(50, 47, 2.5, INK),
)
EARS = {
    "pointed": path("M33 31l-3-21 16 11z", "{b}"),
    "round": disc(33, 21, 8, "{b}"),
    "horned": path("M36 28q-17-2-14-19 5 10 19 12z", WHITE),
    "antlered": path("M41 22L30 5m5 8-11-1m9-3 5-6"),
    "floppy": path("M38 21q-17-1-15 25 10 0 15-25z", "{b}"),
}
_SHOULDERS = path("M26 72q2-20 24-20t24 20z", "{b}")
_WING = path("M37 38L10 17q-3 15 3 29 5-6 9 2 5-5 13 3z", "{b}")
_FEATHERS = path("M36 34q-20 2-24 22l9-3 2 6 13-5z", "{b}")
_BEAK = path("M45 42h10l-5 9z", "#f6b93b")
_HATS = (
    path("M38 24V6h24v18z", "#3b3340") + path("M29 24h42M38 19h24"),
    path("M28 26L54 2l5 17 13 7z", "{b}"),
    path("M33 28a17 19 0 0 1 34 0z", "#c9d1d8") + path("M50 9V2q12-1 14 7", "{b}"),
    path("M35 25l-3-16 10 7 8-11 8 11 10-7-3 16z", "#f6c945"),
    path("M33 27q0-14 18-14t16 10l10 4z", "{b}"),
)
BEAST = _SHOULDERS + path("M30 38q0-19 20-19t20 19q0 11-20 20-20-9-20-20z", "{a}")
SNOUT = path("M46 43h8l-4 4zM43 50q5 2 7-3 2 5 7 3", INK)

# Each family has several bodies, and a mouth of its own or none.
FAMILIES: dict[str, tuple[tuple[str, ...], str]] = {
    "beast": (tuple(paired(ear) + BEAST for ear in EARS.values()), SNOUT),
    "bird": (
        tuple(
            paired(_FEATHERS + path("M44 60v7h-5"))
            + crest
            + path("M32 44q0-27 18-27t18 27q0 18-18 18T32 44z", "{a}")
            for crest in (paired(path("M35 28l-3-16 13 7z", "{b}")), path("M47 19l-5-12 8 5 8-7-4 14z", "{b}"))
        ),
        _BEAK,
    ),
    "flier": (
        tuple(
            paired(_WING + EARS[ears]) + path("M33 37q0-18 17-18t17 18q0 19-17 28-17-9-17-28z", "{a}")
            for ears in ("pointed", "horned")
        ),
        "",
    ),
    "bug": (
        tuple(
            paired(path("M30 42l-11-3-4 8m15 3-10 3-2 9m17-5-6 5v6") + feeler)
            + path("M27 47a23 20 0 0 1 46 0 23 17 0 0 1-46 0z", "{b}")
            + path("M50 52v12")
            + disc(50, 38, 16, "{a}")
            for feeler in (
                path("M44 24q-1-12-10-13") + disc(33, 11, 3, "{b}"),
                path("M33 34q-19-4-13-22l5 8 6-9q7 11 2 23z", "{a}"),
            )
        ),
        "",
    ),
    "machine": (
        tuple(
            top + paired(path("M25 31h7v14h-7z", "{b}")) + path("M27 72V58h46v14z", "{b}") + head
            for top in (path("M50 20v-8") + disc(50, 9, 3.5, "{b}"), path("M54 22V8h9v14z", "{b}"))
            for head in (path("M31 20h38v35H31z", "{a}"), path("M31 55V36a19 18 0 0 1 38 0v19z", "{a}"))
        ),
        path("M40 45h20v6H40zm5 0v6m5-6v6m5-6v6", WHITE),
    ),
    "plant": (
        (
            paired(path("M50 22Q30 22 28 5q20 0 22 17z", "#7cc264")) + disc(50, 38, 17, "{a}") + path("M32 54h36l-5 18H37z", "#c9774a"),
            path("M30 72q7-10 5-50h30q-2 40 5 50z", "#c59a68") + path("M27 26a9 9 0 0 1 2-17q8-9 21-5 13-4 21 5a9 9 0 0 1 2 17z", "#7cc264"),
            path("M35 26h30q5 40-15 40T35 26z", WHITE) + path("M19 28Q22 5 50 5t31 23z", "{b}") + paired(disc(38, 17, 3, WHITE)),
        ),
        "",
    ),
    "spirit": (
        (
            path("M50 63q-22 0-22-21 0-11 7-22l5 7q1-14 13-23-1 12 7 19l5-8q7 14 7 27 0 21-22 21z", "{a}"),
            path("M29 63V36a21 23 0 0 1 42 0v27l-7-6-7 7-7-7-7 7-7-7z", "{a}"),
            path("M50 6l10 18 21 4-14 16 3 21-20-9-20 9 3-21-14-16 21-4z", "{a}"),
        ),
        "",
    ),
    "person": (tuple(_SHOULDERS + disc(50, 38, 17, "{a}") + hat for hat in _HATS), ""),
    "crawler": (
        (
            paired(path("M34 46q-19-2-14 16l-6 3h22z", "{b}")) + path("M27 50q0-27 23-27t23 27q0 15-23 15T27 50z", "{a}"),
            path("M40 50q-22 16 8 17 38 1 36-24-8 16-26 12z", "{b}") + path("M30 36q2-17 20-17t20 17q-3 19-20 19T30 36z", "{a}"),
            path("M68 46q14-2 11-18l-6-7 10 2 8-6-2 11q3 32-39 33z", "{b}") + path("M22 44q0-23 27-23t25 25q-3 15-26 15T22 44z", "{a}"),
        ),
        "",
    ),
    "bones": (
        tuple(
            behind + path("M40 58v-9q-10-4-10-16 0-18 20-18t20 18q0 12-10 16v9z", WHITE)
            for behind in (
                paired(path("M22 16l56 46-3 4-56-46z", "{a}")),
                path("M20 72Q22 8 50 4q28 4 30 68z", "{b}"),
                _SHOULDERS + paired(EARS["horned"]),
            )
        ),
        path("M48 46l2-4 2 4zM45 52v6m5-6v6m5-6v6", INK),
    ),
}  # fmt: skip

# The glass, and what is in it.
VESSELS = (
    ("M44 12h12v14a19 19 0 1 1-12 0z", "M31 43h38a19 19 0 0 1-38 0z"),
    ("M44 12h12v16l17 30q2 5-4 5H31q-6 0-4-5l17-30z", "M37 40h26l10 18q2 5-4 5H31q-6 0-4-5z"),
    ("M44 12h12v8q13 2 13 10v33H31V30q0-8 13-10z", "M31 36h38v27H31z"),
    ("M44 12h12v10l18 17-17 25H43L26 39l18-17z", "M26 39h48L57 64H43z"),
    ("M44 12h12l2 8v6q13 8 6 26l4 11H32l4-11q-7-18 6-26v-6z", "M34 39h32q1 6-2 13l4 11H32l4-11q-3-7-2-13z"),
)  # fmt: skip
STOPPERS = (
    path("M43 7h14v7H43z", "#c59a68"),
    path("M50 12q2-9 12-6") + path("M66 1l1 4 5 1-4 3 1 4-5-2-3 2 1-5-3-3h5z", "#ffd75e"),
    disc(46, 7, 2.5, "{a}") + disc(56, 4, 3.5, "{a}"),
)
BUILDINGS = (
    path("M30 70V34h40v36z", "{a}") + path("M27 34a23 23 0 0 1 46 0z", "{b}") + path("M56 20L74 7l4 6-17 12z", WHITE),
    path("M24 70V38l14-9v9l14-9v9h10V12h10v58z", "{a}") + disc(74, 6, 4, WHITE),
    paired(path("M22 70V20h5v5h5v-5h5v16h13v34z", "{a}")) + path("M50 36V12l13 5-13 5", "{b}"),
    path("M34 70l3-42h26l3 42z", "{a}") + path("M30 28L50 4l20 24z", "{b}"),
    path("M22 70V40h56v30z", "{a}") + path("M17 40l33-26 33 26z", "{b}") + disc(50, 30, 4, WHITE),
)  # fmt: skip
DOOR = path("M43 70V56a7 7 0 0 1 14 0v14z", "#ffd75e")

# A sign for each discipline, about the point 50, 50.
SIGNS = {
    "C": "M50 43l7 13H43z",
    "M": "M44 44h12v12H44z",
    "R": "M48 43h4v5h5v4h-5v5h-4v-5h-5v-4h5z",
    "A": "M50 42l2 6 6 2-6 2-2 6-2-6-6-2 6-2z",
    "N": "M44 56q-1-13 13-13 0 14-13 13z",
    "T": "M50 42l6 8-6 8-6-8z",
}
