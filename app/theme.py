"""Streamlit's colours and type, in light and dark."""

THEME: dict[str, object] = {
    "theme.baseFontSize": 15,
    "theme.baseRadius": "0.5rem",
    "theme.headingFontSizes": ["1.7rem", "1.4rem", "1.15rem", "1rem", "1rem", "1rem"],
    "theme.metricValueFontSize": "1.7rem",
    "theme.light.primaryColor": "#3560cf",
    "theme.light.textColor": "#1d2433",
    "theme.light.secondaryBackgroundColor": "#f2f4f8",
    "theme.light.codeTextColor": "#1d2433",
    "theme.dark.primaryColor": "#5b86ee",
    "theme.dark.backgroundColor": "#11151d",
    "theme.dark.secondaryBackgroundColor": "#1d2330",
    "theme.dark.textColor": "#e6e9f0",
    "theme.dark.codeTextColor": "#e6e9f0",
}
