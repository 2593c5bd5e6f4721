namespace PerfBook.Results;

/// <summary>One method with its parameters and variant, on whichever runtime.</summary>
internal sealed record CaseKey(
    string? Type, string? Method, IReadOnlyDictionary<string, string> Parameters, string? Variant)
{
    public static CaseKey Of(Observation fact) => new(fact.Type, fact.Method, fact.Parameters, fact.Variant);

    public bool Equals(CaseKey? other) => other is not null
        && (Type, Method, Variant) == (other.Type, other.Method, other.Variant)
        && Parameters.Count == other.Parameters.Count && !Parameters.Except(other.Parameters).Any();

    public override int GetHashCode() => HashCode.Combine(Type, Method, Variant);
}
