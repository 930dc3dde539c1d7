"""The main flows in Firefox. Playwright drives only its own build, so these use Marionette."""

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import (
    ElementClickInterceptedException,
    NoSuchElementException,
    StaleElementException,
)
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.support.clients.browser import PATIENCE_MS, PHONE, browser_program, link
from tests.support.tables import known_hand

pytestmark = pytest.mark.thorough

NOT_YET = (NoSuchElementException, StaleElementException, ElementClickInterceptedException)


class Tab:
    """Finds things by their text, and waits for them."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        self.until = Wait(driver, timeout=PATIENCE_MS / 1000, ignored_exceptions=NOT_YET).until

    def open(self, fragment):
        self.driver.navigate("about:blank")
        self.driver.navigate(f"{self.url}/{fragment}")

    def find(self, selector):
        return self.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector))

    def named(self, name, within=""):
        path = f'{within}//*[self::button or self::a][normalize-space()="{name}"]'
        return self.until(lambda driver: driver.find_element(By.XPATH, path))

    def click(self, name, within=""):
        self.until(lambda _: self.named(name, within).click() or True, message=f"Click {name}")

    def expect(self, text):
        self.until(lambda _: text in self.find("body").text, message=f"Expected {text!r}")

    def type(self, keys):
        self.driver.actions.sequence("key", "keyboard").send_keys(keys).perform()


@pytest.fixture(scope="module")
def firefox(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        bin=browser_program("Firefox", "firefox-esr", "firefox"),
        app="fxdesktop",
        port=0,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
    )
    try:
        driver.start_session()
        yield Tab(driver, server.url)
    finally:
        driver.cleanup()


def test_a_newcomer_plays_the_computer(firefox, server):
    firefox.open(f"#key={server.key}")
    firefox.click("Play the computer")
    firefox.click("Fold")
    firefox.click("Go to the next hand")

    firefox.expect("Hand 1: ")
    assert "token" not in firefox.driver.get_url()


def test_typing_outlives_an_update_and_a_double_click_picks_one_token(firefox, api):
    firefox.driver.set_window_rect(**PHONE)
    game = known_hand.dealt(api)
    firefox.open(link(game, 1))
    firefox.find("[name=to]").clear()
    firefox.find("[name=to]").send_keys("30")
    game.post("/seats", {"bot": "easy"}).ok()
    firefox.expect("Easy bot 2")
    firefox.type("0" + Keys.ENTER)
    firefox.expect("Waiting for North.")
    assert game.view()["seats"][1]["bet"] == 300

    game = api.create(known_hand.SEATS, ruleset="kessel")
    firefox.open(link(game, 0))
    mouse = firefox.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.click(firefox.find("[data-play=pick_token]")).pause(250).click().perform()
    firefox.expect("Pick shift token 2 of 3.")
    assert len(game.view(0)["seats"][0]["details"]["tokens"]) == 1


def test_a_hand_is_replayed_disclosed_and_audited_as_a_file(firefox, api, tmp_path):
    game = known_hand.folded(api, script=[])
    firefox.open(link(game, "host", hand=1))
    firefox.click("\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}")
    firefox.expect("Step 2 /")
    firefox.type(" ")
    firefox.click("Pause")

    firefox.click("Audit desk")
    firefox.click("Disclose hand 1 to everyone")
    firefox.click("Disclose hand 1", within="//dialog")
    firefox.until(lambda _: game.get("/hands/1").ok()["disclosed"])

    export = tmp_path / "hand.json"
    export.write_bytes(game.get("/export?hand=1", 0).raw)
    firefox.open("#view=audit")
    firefox.find("[type=file]").send_keys(str(export))
    firefox.expect("Record and shuffle passed")
    firefox.click("Send it to this server to audit the rules")
    firefox.expect("All five checks passed.")


def test_a_seat_signs_its_plays(firefox, api):
    game = known_hand.dealt(api)
    firefox.open(link(game, 1))
    firefox.click("Sign my plays")
    firefox.click("Sign my plays", within="//dialog")
    firefox.expect("Your plays are signed.")
    firefox.click("Fold")

    firefox.until(lambda _: game.events()[-1]["type"] == "action_signed")


def test_who_wins(firefox):
    firefox.open("#view=verdict&hands=coins:7,coins:8;staves:9,staves:10")
    firefox.click("Who wins?", within="//main")

    firefox.expect("Hand B with a total of 19 beats hand A")
