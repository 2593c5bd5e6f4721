using System.Reflection;
using System.Xml.Linq;

namespace PerfBook.Agent.Layout;

/// <summary>Answers each type name from the engine with that type's description.</summary>
internal static class LayoutServer
{
    public static int Run(string assemblyPath, EngineLink link)
    {
        var own = Assembly.LoadFrom(assemblyPath);
        Assembly Resolve(AssemblyName name) => name.Name == own.GetName().Name ? own : Assembly.Load(name);

        while (link.Receive() is { Length: > 0 } request)
        {
            XElement answer;
            try
            {
                var type = Type.GetType(request[0], Resolve, typeResolver: null, throwOnError: true);
                answer = new TypeInspector().Describe(type);
                answer.Add(type.Assembly == own ? FieldOrder.Smaller(type) : null);
            }
            catch (Exception e) when (e is TypeLoadException or ArgumentException or NotSupportedException)
            {
                answer = new XElement("refused", e.Message);
            }

            link.Send("layout", answer.ToString(SaveOptions.DisableFormatting));
        }

        return 0;
    }
}
