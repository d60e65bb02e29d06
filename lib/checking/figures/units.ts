export interface Unit {
  /** What it measures. Only figures of one dimension are compared. */
  dimension: string;
  /** Units of one dimension convert by their sizes if they share a system. Currencies never do. */
  system: string;
  size: number;
}

const DAY = 86_400;

/** The first name of each is the one that Intl knows, if it knows the unit. */
const SIZES: Record<string, Record<string, number>> = {
  time: {
    "nanosecond|ns": 1e-9,
    "microsecond|μs": 1e-6,
    "millisecond|ms|msec|mili giây": 1e-3,
    "second|s|sec": 1,
    "minute|min": 60,
    "hour|h|hr": 3600,
    day: DAY,
    week: 7 * DAY,
    month: 30.4375 * DAY,
    "year|yr": 365.25 * DAY,
    decade: 3652.5 * DAY,
  },
  length: {
    "nanometer|nanometre|nm": 1e-9,
    "millimeter|millimetre|mm": 1e-3,
    "centimeter|centimetre|cm": 0.01,
    "meter|metre|m": 1,
    "kilometer|kilometre|km": 1000,
    "inch|inches": 0.0254,
    "foot|feet|ft": 0.3048,
    "yard|yd": 0.9144,
    "mile|mi": 1609.344,
  },
  area: {
    "square meter|square metre|m2": 1,
    "square kilometer|square kilometre|sq km|km2": 1e6,
    "square foot|square feet|sq ft": 0.092903,
    "square mile|sq mi": 2_589_988,
    "hectare|ha": 1e4,
    acre: 4046.86,
  },
  speed: {
    "kilometer-per-hour|kilometers per hour|kilometres per hour|kilometres an hour|km/h|kph": 1,
    "mile-per-hour|miles per hour|miles an hour|mph": 1.609344,
  },
  mass: {
    "microgram|mcg|μg": 1e-6,
    "milligram|mg": 1e-3,
    "gram|g": 1,
    "kilogram|kilo|kg": 1000,
    "tonne|ton|metric ton": 1e6,
    "ounce|oz": 28.3495,
    "pound|lb": 453.592,
  },
  volume: { "milliliter|millilitre|ml": 1e-3, "liter|litre|l": 1, gallon: 3.78541 },
  data: { byte: 1, "kilobyte|kb": 1e3, "megabyte|mb": 1e6, "gigabyte|gb": 1e9, "terabyte|tb": 1e12 },
  bandwidth: { "kbps|kilobit": 1e3, "mbps|megabit": 1e6, "gbps|gigabit": 1e9 },
  frequency: { "hertz|hz": 1, "kilohertz|khz": 1e3, "megahertz|mhz": 1e6, "gigahertz|ghz": 1e9 },
  power: { "watt|w": 1, "kilowatt|kw": 1e3, "megawatt|mw": 1e6, "gigawatt|gw": 1e9 },
  energy: { "kilowatt hour|kilowatt-hour|kwh": 1, "megawatt hour|mwh": 1e3, "gigawatt hour|gwh": 1e6 },
  share: { "percent|per cent|percentage point|%|por ciento|pour cent|phần trăm": 1, "basis point|bp": 0.01 },
};

const UNCONVERTIBLE: Record<string, string[]> = {
  temperature: ["celsius|degrees celsius|°c|° c", "fahrenheit|degrees fahrenheit|°f|° f"],
  money: [
    "dollar|us dollar|usd|$|dólares|đô la|美元",
    "euro|eur|€|欧元",
    "pounds sterling|gbp|£",
    "yen|jpy|¥",
    "rupee|inr|₹",
  ],
};

/** Each unit with its English names and signs, in lower case. */
export const UNITS: readonly { names: string[]; unit: Unit }[] = [
  ...Object.entries(SIZES).flatMap(([dimension, sizes]) =>
    Object.entries(sizes).map(([names, size]) => ({
      names: names.split("|"),
      unit: { dimension, system: dimension, size },
    })),
  ),
  ...Object.entries(UNCONVERTIBLE).flatMap(([dimension, systems]) =>
    systems.map((names) => ({ names: names.split("|"), unit: { dimension, system: names, size: 1 } })),
  ),
];
