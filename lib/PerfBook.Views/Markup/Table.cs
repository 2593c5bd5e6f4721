namespace PerfBook.Views.Markup;

internal sealed record Column(string Title, bool IsNumber = false);

/// <summary>A table in both forms. A column with nothing in it is left out.</summary>
internal static class Table
{
    public static View Of(IReadOnlyList<Column> columns, IEnumerable<IReadOnlyList<View>> rows)
    {
        var body = rows.ToList();
        var shown = columns.Index().Where(column => body.Exists(row => row[column.Index].Text.Length > 0)).ToList();
        if (shown.Count == 0)
        {
            return View.Empty;
        }

        static Html Class(Column column) => column.IsNumber ? Html.Trusted(" class=\"pb-number\"") : Html.Empty;
        var head = shown.Select(c => Html.Of($"<th{Class(c.Item)}>{c.Item.Title}</th>"));
        var lines = body.Select(row =>
            Html.Of($"<tr>{shown.Select(c => Html.Of($"<td{Class(c.Item)}>{row[c.Index].Html}</td>"))}</tr>"));
        var table = Html.Of($"<table class=\"pb-table\"><thead><tr>{head}</tr></thead><tbody>{lines}</tbody></table>");
        var html = Html.Of($"<div class=\"pb-scroll\">{table}</div>");

        var widths = shown.ToDictionary(
            c => c.Index, c => body.Select(row => row[c.Index].Text.Length).Append(c.Item.Title.Length).Max());
        string Line(Func<int, string> cell) => string.Join("  ", shown.Select(c => c.Item.IsNumber
            ? cell(c.Index).PadLeft(widths[c.Index])
            : cell(c.Index).PadRight(widths[c.Index]))).TrimEnd();
        string[] text =
        [
            Line(i => columns[i].Title), Line(i => new string('-', widths[i])),
            .. body.Select(row => Line(i => row[i].Text)),
        ];
        return new View(html, string.Join('\n', text));
    }
}
