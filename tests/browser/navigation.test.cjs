// Moving through the page: its address, offsets and keys.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { SAMPLE, chosenField, isInView, open, row, settled, tab, text, type } = require("./support.cjs");

const place = async (page) => `${await text(page, "#name")}: ${await chosenField(page)}`;

test("the address holds the place, for a reload, Back and another reader", async (t) => {
  const page = await open(t, SAMPLE);
  await row(page, "parts", "Atog").click();
  await settled(page);
  await row(page, "fields", "toughness").click();
  await page.reload();
  assert.equal(await place(page), "Atog: toughness 2");

  const other = await tab(t);
  await other.goto(page.url());
  assert.equal(await place(other), "Atog: toughness 2");

  await type(page, "#goto", "0xad3");
  assert.equal(await place(page), 'Serra Angel: name "Serra Angel"');
  await page.goBack();
  assert.equal(await place(page), "Atog: toughness 2");
  await page.goForward();
  assert.equal(await text(page, ".byte.marked"), "53");
});

test("an address that the page does not have opens its start", async (t) => {
  const page = await open(t, SAMPLE);
  const [start, url] = [await place(page), page.url()];
  for (const hash of ["#part=999", "#at=0xffffff", "#part=0&field=999", "#%"]) {
    await page.goto(url + hash);
    assert.equal(await place(page), start, hash);
  }
});

test("an offset is read as it is printed, and its byte is marked", async (t) => {
  const page = await open(t, SAMPLE);
  for (const [typed, offset] of [["00000967", 0x967], ["000001e3", 0x1e3], ["00000ad3", 0xad3], ["AD3", 0xad3], [" 0x56 ", 0x56], ["967", 967], ["0967", 967], ["0", 0]]) {
    await type(page, "#goto", typed);
    assert.match(await text(page, "#offset"), new RegExp(`^offset ${offset} `), typed);
    assert.equal(await text(page, ".byte.marked"), SAMPLE.toString("hex", offset, offset + 1));
  }
  for (const [typed, message] of [["12z", /is not an offset/], ["-1", /is not an offset/], ["99999", /has no byte at offset 99999/]]) {
    await type(page, "#goto", typed);
    assert.match(await text(page, "#message"), message);
  }
});

test("the same offset works twice, whatever is under a resting pointer", async (t) => {
  const page = await open(t, SAMPLE);
  await type(page, "#goto", "0x57");
  await page.locator("#parts .row").nth(9).click();
  await settled(page);
  await page.locator("#fields .row").first().hover();
  await page.press("#goto", "Enter");
  await page.waitForTimeout(300);
  assert.deepEqual([await place(page), await text(page, "#path")], ["Atog: toughness 2", "toughness"]);
});

test("keys move the choice in both lists, which show focus and state", async (t) => {
  const page = await open(t, SAMPLE, { height: 500 });
  await page.focus("#filter");
  for (const list of ["#parts", "#fields"]) {
    await page.keyboard.press("Tab");
    const state = () => settled(page).then(() => page.locator(list).evaluate((pane) => {
      const active = document.getElementById(pane.getAttribute("aria-activedescendant"));
      return { focus: pane === document.activeElement && getComputedStyle(pane).outlineStyle, selected: active.ariaSelected, at: Number(active.id.split("-")[1]) };
    }));
    const after = async (key) => {
      await page.keyboard.press(key);
      const { focus, selected, at } = await state();
      assert.deepEqual([focus, selected, await isInView(page, `${list} [aria-selected="true"]`)], ["solid", "true", true]);
      return at;
    };
    const [last, first, second, further] = [await after("End"), await after("Home"), await after("ArrowDown"), await after("PageDown")];
    assert.ok(first === 0 && second === 1 && further > 2 && last >= further, `${list}: ${[first, second, further, last]}`);
  }
});

test("Enter in the filter opens the best match and moves to its fields", async (t) => {
  const page = await open(t, SAMPLE, { width: 390 });
  await type(page, "#filter", "serra");
  await page.keyboard.press("ArrowDown");
  assert.equal(await place(page), 'Serra Angel: name "Serra Angel"');
});
