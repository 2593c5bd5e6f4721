using System.Collections.Concurrent;
using System.Text.Encodings.Web;
using System.Text.Unicode;
using Fluid;
using Fluid.Values;
using PerfBook.Views.Markup;

namespace PerfBook.Views.Site.Theme;

/// <summary>Fills an embedded <c>.liquid</c> file. Every value is text, unless it is <see cref="Html"/>.</summary>
internal static class Template
{
    private static readonly ConcurrentDictionary<string, IFluidTemplate> Parsed = new();
    private static readonly HtmlEncoder Encoder = HtmlEncoder.Create(UnicodeRanges.All);

    private static readonly TemplateOptions Options = new()
    {
        MemberAccessStrategy = new UnsafeMemberAccessStrategy(),
        ValueConverters = { value => value is Html html ? new StringValue(html.ToString(), encode: false) : null },
    };

    public static Html Fill(string name, object model) => Html.Trusted(Parsed
        .GetOrAdd(name, _ => new FluidParser().Parse(Assets.Read(name + ".liquid")))
        .Render(new TemplateContext(model, Options), Encoder));
}
