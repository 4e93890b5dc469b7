"""Each page in Firefox. Playwright drives only its own build, so this uses Selenium."""

import shutil

import pytest
from driving import running_app
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from sigcore_app.class_plan import STEPS
from sigcore_app.navigation import PAGES

# True once every view has mounted, each chart has its marks, and each canvas has some ink.
PAINTED = """
  const inked = (canvas) => canvas.width &&
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  const all = (query) => [...document.querySelectorAll(query)].filter((one) => one.offsetWidth);
  return Boolean(document.querySelector('[data-test-script-state="notRunning"]')) &&
    all(".sc-view:not(.sc-clicker)").length > 0 &&
    all('[data-testid="stBidiComponentRegular"]').every((view) => view.querySelector(".sc-view")) &&
    all(".sc-chart").every((chart) => chart.querySelector(".trace, .hm")) &&
    all(".sc-view > canvas").every(inked);
"""


class Firefox:
    def __init__(self, driver, url):
        self.driver, self.url, self.errors = driver, url, []
        driver.script.add_javascript_error_handler(lambda error: self.errors.append(error.text))

    def open(self, path):
        # Leaving the last page would cancel its downloads, which Firefox reports as errors.
        self.driver.switch_to.new_window("tab")
        self.errors.clear()
        self.driver.get(self.url + path)
        self.wait(PAINTED)

    def wait(self, script):
        WebDriverWait(self.driver, 60, 0.1).until(lambda driver: driver.execute_script(script))
        assert not self.errors and not self.find('[data-testid="stException"]')

    def find(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)


@pytest.fixture(scope="module")
def firefox():
    geckodriver = shutil.which("geckodriver")
    if not geckodriver:
        pytest.skip("put geckodriver and Firefox on PATH: conda-forge has both")
    options = webdriver.FirefoxOptions()
    options.enable_bidi = True
    options.add_argument("-headless")
    # The app is at a bare address, so this keeps Firefox from every host but that one.
    options.set_preference("network.dns.disabled", True)
    service = webdriver.FirefoxService(geckodriver)
    with running_app() as app, webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1280, 800)
        yield Firefox(driver, app.url)


@pytest.mark.parametrize("page", [*PAGES, "fit?data=draw"])
def test_the_page_paints(firefox, page):
    firefox.open("/" + page.removeprefix("explore"))
    assert not firefox.errors


def test_a_drawing_moves_the_terms(firefox):
    firefox.open("/learn?lesson=levels")
    pen = ActionChains(firefox.driver, 50).click_and_hold(
        firefox.find("[data-testid=sketchpad]")[0]
    )
    pen.move_by_offset(80, 0).move_by_offset(0, -80).release().perform()
    value = """document.querySelector('[data-word="{}"]').dataset.value""".format
    firefox.wait(f"return {value('2,1')} === '0' && {value('1,2')} > 1")


def test_the_clicker_crosses_from_one_page_to_the_next(firefox):
    before = next(step for step in STEPS if STEPS[step.number].page != step.page)
    firefox.open(before.address)
    ActionChains(firefox.driver).send_keys(Keys.PAGE_DOWN).perform()
    firefox.wait(f"return location.search.includes('step={before.number + 1}')")
    firefox.wait(PAINTED)
    assert firefox.find("h2")[0].text == STEPS[before.number].point
