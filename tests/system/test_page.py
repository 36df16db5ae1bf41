"""The HTML report, in headless Chromium."""

import json
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select

MARKUP = "fail </script><img src=x onerror=\"document.title='broken'\"><!--"


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    quiet = ["background-networking", "component-update", "sync", "quic", "gpu", "dev-shm-usage"]
    for flag in ["headless", "no-first-run", "window-size=1200,900", *(f"disable-{name}" for name in quiet)]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture
def page(browser, scripted):
    """100 hosts, of which node42 alone fails steered/B."""
    scripted.register_mocks("hostile")
    reports = []
    for order in ("", MARKUP):
        scripted.steer(A="fail", B=order)
        reports.append(scripted.run("steered", "status/skip", "many/1??").report)
    names = []
    for number in range(100):
        report = reports[number == 42]
        report["devices"][0]["host"] = f"node{number}"
        names.append(scripted.write(f"{number}.json", json.dumps(report)))
    scripted.run("report", *names, "--html", "page.html", "--baseline", scripted.write("known", "steered/A,Fail"))
    browser.get((scripted.folder / "page.html").as_uri())
    return browser


def texts(page, selector):
    return [element.text for element in page.find_elements(By.CSS_SELECTOR, selector)]


def test_what_is_new_comes_first_and_stays_text(page):
    assert page.get_log("browser") == []
    assert (page.title, texts(page, "img")) == ("clrun: failed", [])
    assert texts(page, "#matrix tbody tr:first-child th")[0].startswith("node42 0:0 Evil \\x1b[31m")
    assert texts(page, ".result .id")[:2] == ["steered/B", "steered/A"]
    first = page.find_element(By.CSS_SELECTOR, ".result")
    assert MARKUP in first.text
    assert "clrun --no-json -d 0:0 --level quick --seed 1 steered/B" in first.text
    assert first.find_element(By.TAG_NAME, "a").get_attribute("href").endswith("#clFinish")
    assert "4.5 of 4 ULP" in page.find_element(By.ID, "accuracy").text


def test_search_and_filters(page):
    page.find_element(By.ID, "search").send_keys("FP16")
    assert texts(page, ".result .id") == ["status/skip"]
    page.refresh()
    page.find_element(By.ID, "search").clear()
    page.find_element(By.CSS_SELECTOR, "#matrix button.bad").click()
    assert texts(page, ".result .id") == ["steered/B", "steered/A", "steered/C"]
    Select(page.find_element(By.ID, "status")).select_by_value("known")
    assert texts(page, ".result .id") == ["steered/A"]
