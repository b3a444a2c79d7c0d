"""What a user does with the page."""


def part(page, name):
    return page.locator(f".view:not([hidden]) [data-part={name}]")


def square(page, name):
    labels = f'[aria-label="{name}"], [aria-label^="{name}, "]'
    return page.locator(f".view:not([hidden]) [role=gridcell]:is({labels})")


def centre(page, name):
    box = square(page, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click(page, *names):
    for name in names:
        page.mouse.click(*centre(page, name))


def drag(page, start, target):
    ends = centre(page, start), centre(page, target)
    page.mouse.move(*ends[0])
    page.mouse.down()
    page.mouse.move(*ends[1], steps=3)
    page.mouse.up()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def labelled(page, label):
    """The square that has just this label."""
    return page.get_by_role("gridcell", name=label, exact=True)


def reload_at(page, ending):
    """Reload, once the address has caught up."""
    page.wait_for_function("ending => location.hash.includes(ending)", arg=ending)
    page.reload()
