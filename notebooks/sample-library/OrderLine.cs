namespace Orders;

public static class OrderLine
{
    /// <summary>Adds up quantities that are separated by commas, such as "3, 12,7". Empty fields are skipped.</summary>
    public static int Total(string quantities)
    {
        var total = 0;
        foreach (var field in quantities.Split(',', StringSplitOptions.RemoveEmptyEntries))
        {
            total += int.Parse(field);
        }

        return total;
    }
}
