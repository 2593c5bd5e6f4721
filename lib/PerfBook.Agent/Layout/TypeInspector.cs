using System.Reflection;
using System.Runtime.InteropServices;
using System.Xml.Linq;

namespace PerfBook.Agent.Layout;

/// <summary>Describes one type as a tree of fields, each with its offset inside its parent.</summary>
internal sealed class TypeInspector
{
    private const int MostFields = 5000;
    private const BindingFlags Declared =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private int _fields;

    /// <summary>In the order of declaration, a base class's first.</summary>
    public static IEnumerable<FieldInfo> FieldsOf(Type? type) => type is null
        ? []
        : FieldsOf(type.BaseType).Concat(type.GetFields(Declared).OrderBy(field => field.MetadataToken));

    public XElement Describe(Type type)
    {
        if (type is { IsInterface: true } or { IsPointer: true } or { IsAbstract: true, IsSealed: true }
            || type == typeof(void) || CSharpName.IsRef(type))
        {
            throw new NotSupportedException("It has no instances of its own. Name a class or a struct.");
        }

        var element = new XElement("type", new XAttribute("name", CSharpName.Of(type)));
        if (type.IsArray)
        {
            element.Add(new XAttribute("kind", "Array"), new XAttribute("rank", type.GetArrayRank()));
            element.Add(Slot("", type.GetElementType(), 0));
            return element;
        }

        var kind = type == typeof(string) ? "Text"
            : !type.IsValueType ? "Class"
            : Attribute(type, "IsByRefLikeAttribute") is null ? "Struct"
            : "RefStruct";
        element.Add(
            new XAttribute("kind", kind),
            new XAttribute("size", type.IsValueType ? RuntimeProbe.SlotSize(type) : RuntimeProbe.InstanceSize(type)),
            new XAttribute("explicit", type.StructLayoutAttribute.Value == LayoutKind.Explicit),
            Contents(type));
        return element;
    }

    // Attributes are read as data, because making one would run its constructor.
    public static CustomAttributeData? Attribute(MemberInfo member, string name) => member.GetCustomAttributesData()
        .FirstOrDefault(data => data.AttributeType.FullName == "System.Runtime.CompilerServices." + name);

    private List<XElement> Contents(Type type)
    {
        // Its declared fields cover 16 bytes, and the runtime stretches it to this processor's vectors.
        if (type.IsGenericType && type.GetGenericTypeDefinition().FullName == "System.Numerics.Vector`1")
        {
            return [Repeated(type.GenericTypeArguments[0], RuntimeProbe.SlotSize(type))];
        }

        var fields = FieldsOf(type).ToList();
        return Environment.Version.Major >= 8 && Attribute(type, "InlineArrayAttribute") is not null
            ? [Repeated(fields[0].FieldType, RuntimeProbe.SlotSize(type))]
            : [.. fields.Select(field => Field(field, type))];
    }

    private XElement Repeated(Type element, int bytes)
    {
        var slot = Slot("", element, 0);
        slot.Add(new XAttribute("count", bytes / RuntimeProbe.SlotSize(element)));
        return slot;
    }

    private XElement Field(FieldInfo field, Type owner)
    {
        var slot = Slot(CSharpName.Of(field), field.FieldType, RuntimeProbe.Offset(field));
        slot.SetAttributeValue("declaredBy", field.DeclaringType == owner ? null : CSharpName.Of(field.DeclaringType));
        if (Attribute(field, "FixedBufferAttribute")?.ConstructorArguments is { } buffer)
        {
            slot.RemoveNodes();
            slot.SetAttributeValue("type", $"fixed {CSharpName.Of((Type)buffer[0].Value)}[{buffer[1].Value}]");
        }

        return slot;
    }

    private XElement Slot(string name, Type type, int offset) => ++_fields > MostFields
        ? throw new NotSupportedException($"It has over {MostFields} fields, nested ones included. Name a part of it.")
        : new XElement(
            "field",
            new XAttribute("name", name),
            new XAttribute("type", CSharpName.Of(type)),
            new XAttribute("offset", offset),
            new XAttribute("size", RuntimeProbe.SlotSize(type)),
            new XAttribute("reference", CSharpName.IsRef(type) || !(type.IsValueType || CSharpName.IsPointer(type))),
            type is { IsValueType: true, IsPrimitive: false, IsEnum: false } && !CSharpName.IsRef(type)
                ? Contents(type)
                : null);
}
