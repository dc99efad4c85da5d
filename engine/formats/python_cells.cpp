#include "formats/python_cells.h"

#include "reading/cells/calendar_names.h"

#include <algorithm>

namespace indt {
namespace {

constexpr std::string_view cellFunctions = R"py(

def _number(text, sign=""):
    """The number that the text spells, or None."""
    text = text.replace("\u2212", "-")
    bare = re.sub(r"\s", "", text)
    for form in sorted({sign, sign + "s", sign[:-1] if sign[2:].endswith("s") else sign}, key=len, reverse=True):
        if sign and form in bare:
            text = re.sub(r"^\((.*)\)$", r"-\1", bare.replace(form, ""))
            text = "0" if text == "-" else text
            break
    thousands = "[" + ("," if DECIMAL_MARK == "." else ".") + "'’ \xa0\u2009\u202f]"
    if re.fullmatch(rf"[-+]?[1-9]\d?(\d|(,\d\d)*)({thousands}\d\d\d)+([{DECIMAL_MARK}]\d*)?", text):
        text = re.sub(thousands, "", text)
    try:
        return float(text.replace(DECIMAL_MARK, "."))
    except ValueError:
        return None


@functools.lru_cache(maxsize=None)
def _key(text):
    """2 and 2.0 are one category, and so are True and TRUE."""
    number = _number(text)
    if number is not None and abs(number) < 2**53:
        return number
    return text.lower() if text.lower() in ("true", "false") else text


def _category(cell, text, known):
    key = float(cell) if isinstance(cell, float) and abs(cell) < 2**53 else _key(text)
    if isinstance(key, str) and key not in ("true", "false"):
        return text
    alike = [category for category in known if _key(category) == key]
    return alike[0] if len(alike) == 1 else text


def _find(row, names):
    """A header may open with "#", which pandas keeps in the first name."""
    for name in names:
        try:
            return row[name]
        except LookupError:
            continue
    return {str(key).lstrip("#").strip(): cell for key, cell in row.items()}[names[0]]


def _cell(cell, kind, detail):
    """A number, a category, or None for a missing value."""
    text = str(cell).strip(" \t\xa0")
    if not isinstance(cell, str) and text in ("None", "nan", "NaT", "<NA>"):
        return None
    if kind == "code":  # the model drops a code's fraction
        kind, number = "category", _number(text) if isinstance(cell, str) else float(cell)
        if number is not None and math.isfinite(number) and number not in MISSING_NUMBERS:
            cell = text = str(int(number))
    if kind == "category" and text in detail:
        return text
    if text == "" or text in MISSING_WORDS or text in ERROR_VALUES or (text.startswith("0000-00-00") and kind != "category"):
        return None
    if isinstance(cell, str) or kind != "number":
        number = cell if isinstance(cell, float) else _number(text, detail if kind == "number" else "")
    else:
        number = float(cell)
    if isinstance(cell, str) and number is not None and DECIMAL_MARK == "," and re.fullmatch(r"[^\d.,]*[1-9]\d?\d?\.\d{3}([eE][-+]?\d+)?\D*", text):
        # indt predict settles this by the other cells of its file, which one row cannot show.
        raise ValueError(f"{text!r} may hold a decimal point or thousands. Pass a number, or write a decimal comma.")
    if number in MISSING_NUMBERS:
        return None
    if kind == "category":
        return _category(cell, text, detail)
    value = number if kind == "number" else _seconds(cell, text, kind, detail)
    if value is None:
        raise ValueError(f"{text!r} is not a {kind}.")
    return None if math.isnan(value) else value
)py";

constexpr std::string_view timeFunctions = R"py(

def _month(word):
    english = "january february march april may june july august september october november december".split()
    return next((at + 1 for at, name in enumerate(english) if name.startswith(word)), MONTHS.get(word))


def _days(text, order):
    """Since 1970. `order` is that of training's dates, if they were written as 03/04/2024 is."""
    text = unicodedata.normalize("NFC", text.lower()).strip()
    period = re.fullmatch(r"(\d{4})[- /:]?([qmw])(\d\d?)", re.sub(r"^(q\d)[- /:]?(\d{4})$", r"\2\1", text))
    if period:
        year, letter, number = int(period[1]), period[2], int(period[3])
        if letter == "w":
            return (datetime.date.fromisocalendar(year, 1, 1) - datetime.date(1970, 1, 1)).days + 7 * (number - 1)
        text = f"{year}-{3 * number - 2 if letter == 'q' else number}"
    words = [word for word in re.split(r"[\d\s.,/:-]+", text) if len(word) > 2]
    named = [_month(word) for word in words if _month(word)][-1:]  # a weekday before it may be spelt like a month
    fields = re.findall(r"\d+", text)
    if words and not named and len(fields) < 3:
        return None
    if len(fields) + len(named) == 2:
        year = max(fields, key=len)
        if len(year) != 4 and not re.fullmatch(r"\D+-\d\d", text):
            return None
        fields.remove(year)
        fields = [year if len(year) == 4 else str(int(year) + (2000 if int(year) < 69 else 1900))] + fields + ["1"]
    if len(fields) + len(named) != 3:
        return None
    if len(fields[0]) == 4 or named:
        orders = ["ymd" if len(fields[0]) == 4 else "dmy"]
        fields[1:1] = named
    else:
        orders = [order] if order else ["dmy", "mdy"]
    found = set()
    for letters in orders:
        year, month, day = (int(fields[letters.index(letter)]) for letter in "ymd")
        century = 0 if year >= 100 else 2000 if year < 69 else 1900
        try:
            found.add((datetime.date(century + year, month, day) - datetime.date(1970, 1, 1)).days)
        except ValueError:
            continue
    if len(found) > 1:
        raise ValueError(f"{text!r} can be read as more than one date. Write the year first.")
    return found.pop() if found else None


def _seconds(cell, text, kind, order):
    """Since 1970 for a date or a timestamp, and since midnight for a time; or None."""
    if isinstance(cell, datetime.timedelta):
        return cell.total_seconds()
    if kind == "time" and ":" not in text:
        text = text.replace(".", ":")
    text = re.sub(r"(?<=\D\d{4}):", " ", text, count=1)  # as SAS parts a date from its time
    clock = re.search(r"(\d+):(\d\d)(?::(\d\d(?:[.,]\d*)?))?\s*([ap]m)?\s*[a-z]{0,4}(?:([-+])(\d\d?):?(\d\d)?)?$", text.lower())
    seconds = 0.0
    if clock:
        hours, minutes, rest, half, side, zone_hours, zone_minutes = clock.groups("0")
        hours = int(hours) if half == "0" else int(hours) % 12 + (12 if half == "pm" else 0)
        zone = (3600 * int(zone_hours) + 60 * int(zone_minutes)) * (-1 if side == "-" else 1)
        seconds = 3600 * hours + 60 * int(minutes) + float(rest.replace(",", ".")) - zone
    if kind == "time":
        return seconds if clock else None
    days = _days(text[:clock.start()] if clock else text, order)
    if days is None:
        return None
    return 86400 * (days + seconds // 86400) if kind == "date" else 86400 * days + seconds


def _time_text(seconds, kind, decimals):
    whole, fraction = divmod(math.floor(seconds * 10**decimals + 0.5), 10**decimals)
    days, whole = divmod(seconds + 43200, 86400) if kind == "date" else (0, whole) if kind == "time" else divmod(whole, 86400)
    date = str(datetime.date(1970, 1, 1) + datetime.timedelta(days))
    if kind == "date":
        return date
    clock = f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}" + (f".{fraction:0{decimals}}" if decimals else "")
    return clock if kind == "time" else date + " " + clock
)py";

} // namespace

std::string pythonCellReading(const Dataset& data) {
    const auto anyColumn = [&](const auto& has) {
        return has(data.targetColumn) || std::ranges::any_of(data.inputs, has);
    };
    std::string code(cellFunctions);
    if (!anyColumn([](const InputColumn& column) { return column.style.isTime(); }))
        return code;
    code += "\n\nMONTHS = {  # in other languages than English, if training had any\n";
    if (anyColumn([](const InputColumn& column) { return column.style.foreignMonths; }))
        for (const auto& [name, month] : monthNames())
            code += "    \"" + name + "\": " + std::to_string(month) + ",\n";
    return (code + "}\n").append(timeFunctions);
}

} // namespace indt
