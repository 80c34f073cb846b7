"""What the reader has done to the page outlives an update, however the elements shift."""

import pytest

from tests.support.tables import start, waiting

pytestmark = pytest.mark.django_db(transaction=True)

SHOW = "html => import('/static/table/morph.js').then(({ show }) => show(html))"


def table(cards, token, news=""):
    boxes = "\n".join(f'<label><input type="checkbox" value="{card}"></label>' for card in cards)
    keyed = "\n".join(f'<button data-key="{card}">{card}</button>' for card in cards)
    return f"""<div id="game">
        {news}
        <details><summary>Fold</summary></details>
        <textarea rows="2">{"line&#10;" * 30}</textarea>
        <input name="text"> <input type="hidden" name="token" value="{token}">
        <select><option>a</option><option>b</option></select>
        <p>{boxes}</p> <p>{keyed}</p>
    </div>"""


@pytest.mark.parametrize("has_move_before", [True, False])
def test_an_update_keeps_what_the_reader_did(browse, has_move_before):
    game = start(2)
    page = browse(waiting(game)[0])
    page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")  # no polls
    if not has_move_before:
        page.add_init_script("delete Element.prototype.moveBefore")
    page.goto(game.get_absolute_url())
    page.evaluate(SHOW, table("AB", token=1))
    board = page.locator("#game")
    board.locator("summary").click()
    board.locator("[name=text]").fill("half a thought")
    board.locator("select").select_option("b")
    board.locator("[value=A]").check()
    board.locator("textarea").evaluate("it => it.scrollTop = 40")
    board.locator("[data-key=B]").focus()

    page.evaluate(SHOW, table("CDB", token=2, news="<h2>News</h2>"))

    assert board.locator("details").evaluate("it => it.open")
    assert board.locator("[name=text]").input_value() == "half a thought"
    assert board.locator("[name=token]").input_value() == "2"
    assert board.locator("select").input_value() == "b"
    assert board.locator("input:checked").count() == 0
    assert board.locator("textarea").evaluate("it => it.scrollTop") == 40
    assert board.locator(":focus").all_inner_texts() == ["B"]
    assert board.locator("button").all_inner_texts() == ["C", "D", "B"]
    assert board.locator("[id]").count() == 0
